// A server on loopback whose every byte a test chooses, for the faults of agents in the wild.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { during } from "./servers.mjs";

export const CARD_PATH = "/.well-known/agent-card.json";
export const IDS = { taskId: "t1", contextId: "c1" };

export const card = (url, fields = {}) => ({
  name: "Scripted",
  description: "Answers as a test tells it to.",
  version: "1",
  supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "answer", name: "Answer", description: "Answers.", tags: ["test"] }],
  ...fields,
});

export const legacyCard = (url, fields = {}) =>
  card(url, {
    supportedInterfaces: undefined,
    url,
    preferredTransport: "JSONRPC",
    protocolVersion: "0.3.0",
    ...fields,
  });

const state = (name) => ({ state: `TASK_STATE_${name}` });
export const task = (name, text) => ({
  id: IDS.taskId,
  contextId: IDS.contextId,
  status: state(name),
  artifacts: text && [{ artifactId: "a1", parts: [{ text }] }],
});
export const status = (name) => ({ statusUpdate: { ...IDS, status: state(name) } });
export const progress = (part) => ({
  statusUpdate: {
    ...IDS,
    status: { ...state("WORKING"), message: { ...IDS, messageId: randomUUID(), role: "ROLE_AGENT", parts: [part] } },
  },
});
export const artifact = (artifactId, parts, name) => ({
  artifactUpdate: { ...IDS, artifact: { artifactId, name, parts } },
});
export const chunk = (text, flags = {}, artifactId = "a1") => ({
  artifactUpdate: { ...artifact(artifactId, [{ text }]).artifactUpdate, ...flags },
});
export const envelope = (result) => JSON.stringify({ jsonrpc: "2.0", id: 1, result });
export const event = (result) => `data: ${envelope(result)}\n\n`;

/** The body of a send, as another client would write it. */
export function sendRequest(text, method = "SendMessage", params = {}) {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] };
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { message, ...params } });
}

/** Answers a blocking send with a task that has completed. */
export const completed = (call) => call.result({ task: task("COMPLETED", "Tulip") });

/** A check sends broken JSON on purpose. */
function parseOrNothing(body) {
  try {
    return JSON.parse(body);
  } catch {
    return {};
  }
}

/** Starts the server for the length of a test. */
export const scriptedAgent = (t, answer, cardAt) => during(t, startScriptedAgent(answer, cardAt));

/**
 * `answer(call)` handles every request but the card's, which is
 * `cardAt(origin)`; if that is null, it handles that too. `calls` lists what `answer` was given.
 */
export async function startScriptedAgent(answer, cardAt = (origin) => card(`${origin}/`), port = 0) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const send = (code, type, content, headers = {}) =>
      response.writeHead(code, { "content-type": type, ...headers }).end(content);
    const json = (value, code = 200) => send(code, "application/json", JSON.stringify(value));
    if (cardAt && request.url.split("?")[0] === CARD_PATH) return json(cardAt(url));
    const { id = 1, method, params } = parseOrNothing(body);
    /** Gives the request's id to envelopes that were written before it came. */
    const withId = (envelopes) => envelopes.replace(/(?<="id": ?)1(?=,)/g, JSON.stringify(id));
    const call = {
      request,
      response,
      body,
      method,
      params,
      send,
      json,
      withId,
      result: (result) => send(200, "application/json", withId(envelope(result))),
      error: (code, message = "Refused") => json({ jsonrpc: "2.0", id, error: { code, message } }),
      stream: (...results) => send(200, "text/event-stream", withId(results.map(event).join(""))),
      /** Starts a stream and leaves it open. */
      begin: (...results) => {
        response.writeHead(200, { "content-type": "text/event-stream" }).write(withId(results.map(event).join("")));
      },
      drop: () => response.write("", () => response.socket.destroy()),
    };
    calls.push(call);
    await answer(call);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const stop = () => server.close().closeAllConnections();
  return { url, calls, stop, methods: () => calls.map(({ method }) => method) };
}
