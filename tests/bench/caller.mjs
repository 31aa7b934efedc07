// A bare A2A client, for what curl cannot do: many calls on kept connections, and a clock on each event.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { PATIENCE_MS } from "../support/wait.mjs";

export const MARKER = "END-OF-RUN";
export const HEADERS = { "content-type": "application/json", "a2a-version": "1.0" };

export function callBody(text, method = "SendStreamingMessage") {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] };
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { message } });
}

async function post(url, body, agent) {
  const call = request(url, { method: "POST", headers: HEADERS, agent, timeout: PATIENCE_MS });
  call.on("timeout", () => call.destroy(new Error(`${url} fell silent`)));
  const [response] = await once(call.end(body), "response");
  assert.equal(response.statusCode, 200);
  return response.setEncoding("utf8");
}

/** The whole answer to a blocking send. */
export async function answerTo(url, text, agent) {
  let answer = "";
  for await (const piece of await post(url, callBody(text, "SendMessage"), agent)) answer += piece;
  return answer;
}

/** Sends `hello` that many times, on 8 connections. Resolves to the calls a second. */
export async function helloRate(url, calls) {
  const CONNECTIONS = 8;
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  let left = calls;
  async function keepCalling() {
    while (left-- > 0) assert.ok((await answerTo(url, "hello", agent)).includes(MARKER), "A call was not answered");
  }
  const start = performance.now();
  await Promise.all(Array.from({ length: CONNECTIONS }, keepCalling)).finally(() => agent.destroy());
  return (calls * 1000) / (performance.now() - start);
}

/** The stamps of `paced` events, in a stream or in a HAR of one. */
export const sentTimes = (text) => [...text.matchAll(/"sentAt\\?":([\d.]+)/g)].map(([, time]) => Number(time));

/** Resolves to how long each event took from the agent to here. */
export async function pacedDelays(url, events, rate) {
  const delays = [];
  let unread = "";
  for await (const piece of await post(url, callBody(`paced ${events} ${rate}`), false)) {
    const now = performance.timeOrigin + performance.now();
    unread += piece;
    const end = unread.lastIndexOf("\n") + 1;
    for (const sentAt of sentTimes(unread.slice(0, end))) delays.push(now - sentAt);
    unread = unread.slice(end);
  }
  assert.equal(delays.length, events, `${delays.length} of ${events} events arrived`);
  return delays;
}
