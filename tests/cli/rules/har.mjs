// Writes exchanges that are described as data into a HAR file, and asks `check` what it finds there.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { lens, scratchFile } from "../../support/cli.mjs";

const START = Date.parse("2027-01-02T15:00:00Z");

const pairs = (headers) =>
  Object.entries(headers).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value }]));
const asText = (body) => (typeof body === "string" ? body : JSON.stringify(body));

/** `at` is when the request is made, and `times` when each event comes after that, all in seconds. */
function entry(exchange, index) {
  const { method = "POST", url, headers = {}, sent, status = 200, replyHeaders = {}, reply, events } = exchange;
  const { context = {}, ending = "closed", at = 60 * index, times = [0.1] } = exchange;
  const text = events ? events.map((event) => `data: ${asText(event)}\n\n`).join("") : asText(reply);
  const type = events ? "text/event-stream" : "application/json";
  return {
    startedDateTime: new Date(START + 1000 * at).toISOString(),
    time: 1000 * times.at(-1),
    timings: { receive: 1000 * (times.at(-1) - times[0]) },
    request: { method, url, headers: pairs(headers), postData: { text: asText(sent) } },
    response: { status, headers: pairs({ "content-type": type, ...replyHeaders }), content: { text } },
    _a2aLens: { context, ending: { reason: ending }, times: times.map((seconds) => Math.round(1e6 * seconds)) },
  };
}

export async function findingsOf(exchanges) {
  const har = { log: { entries: [exchanges].flat().map(entry) } };
  const { code, stdout, stderr } = await lens("check", scratchFile(`${randomUUID()}.har`, asText(har)), "-o", "json");
  const { findings } = JSON.parse(stdout);
  assert.ok(findings, stdout + stderr);
  assert.equal(code, findings.some(({ severity }) => severity === "error") ? 1 : 0);
  return findings;
}
