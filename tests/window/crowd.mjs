// A HAR file of a system that is too large to start: twenty agents, and 500 calls among them.

import { CARD_PATH, card, envelope, task } from "../support/scripted-agent.mjs";

const REQUESTS = 25;
const START = Date.UTC(2026, 0, 1);

/** One lead, three desks and sixteen workers. */
export const CROWD = [
  "Lead",
  "Research desk",
  "市場分析與風險評估部門的協調代理人",
  "A desk whose name goes on for much longer than any box could hold",
  ...Array.from({ length: 16 }, (_, nth) => `Worker ${nth + 1} <b>&</b>`),
];

const originOf = (agent) => `http://127.0.0.1:${41_000 + agent}`;
const calleesOf = (agent) =>
  [...CROWD.keys()].filter((other) => other > 0 && (other < 4 ? 0 : 1 + (other % 3)) === agent);

function entry(start, time, request, text) {
  const headers = [{ name: "content-type", value: "application/json" }];
  return {
    startedDateTime: new Date(START + start).toISOString(),
    time,
    request: { httpVersion: "HTTP/1.1", headers: [], ...request },
    response: { status: 200, httpVersion: "HTTP/1.1", headers, content: { mimeType: "application/json", text } },
    timings: { send: 0, wait: time, receive: 0 },
  };
}

/** The last worker is called without a reference to its caller's task, so its link is a guess. The one before it always fails. */
export function crowdHar() {
  const entries = CROWD.map((name, agent) =>
    entry(
      agent,
      1,
      { method: "GET", url: originOf(agent) + CARD_PATH },
      JSON.stringify(card(`${originOf(agent)}/`, { name })),
    ),
  );
  let clock = 100;

  function call(agent, round, callersTask) {
    const [start, id] = [clock, `${round}-${agent}`];
    clock += 10 + ((agent * 37 + round * 11) % 60);
    for (const callee of calleesOf(agent)) call(callee, round, id);
    clock += 10;
    const hex = (number, digits) => number.toString(16).padStart(digits, "0");
    const headers = [
      { name: "content-type", value: "application/json" },
      { name: "a2a-version", value: "1.0" },
      { name: "traceparent", value: `00-${hex(round, 32)}-${hex(agent + 1, 16)}-01` },
    ];
    const referenceTaskIds = callersTask && agent !== 19 ? [callersTask] : [];
    const message = {
      messageId: id,
      role: "ROLE_USER",
      referenceTaskIds,
      parts: [{ text: `Job ${round} for agent ${agent}` }],
    };
    const text = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } });
    const request = {
      method: "POST",
      url: `${originOf(agent)}/`,
      headers,
      postData: { mimeType: "application/json", text },
    };
    const result = { ...(agent === 18 ? task("FAILED") : task("COMPLETED", `Result ${id}`)), id, contextId: id };
    entries.push(entry(start, clock - start, request, envelope({ task: result })));
    clock += 5;
  }

  for (let round = 1; round <= REQUESTS; round++) call(0, round);
  return JSON.stringify({ log: { version: "1.2", creator: { name: "test", version: "1" }, entries } });
}
