// Writes exchanges that are described as data into a HAR file.

import { randomUUID } from "node:crypto";
import { scratchFile } from "./cli.mjs";

const START = Date.parse("2027-01-02T15:00:00Z");

const pairs = (headers) =>
  Object.entries(headers).flatMap(([name, value]) => (value === undefined ? [] : [{ name, value }]));
const asText = (body) => (typeof body === "string" ? body : JSON.stringify(body));

/**
 * `at` is when the request is made, and `times` when each event comes after that, all in seconds. An exchange with a
 * `context` is written as A2A Lens would, and one without as another tool would.
 */
function entry(exchange, index) {
  const { method = "POST", url, headers = {}, sent, status = 200, replyHeaders = {}, reply, events } = exchange;
  const { context, ending = "closed", at = 60 * index, times = [0.1] } = exchange;
  const text = events ? events.map((event) => `data: ${asText(event)}\n\n`).join("") : asText(reply);
  const type = events ? "text/event-stream" : "application/json";
  return {
    startedDateTime: new Date(START + 1000 * at).toISOString(),
    time: 1000 * times.at(-1),
    timings: { receive: 1000 * (times.at(-1) - times[0]) },
    request: { method, url, headers: pairs(headers), postData: { text: asText(sent) } },
    response: { status, headers: pairs({ "content-type": type, ...replyHeaders }), content: { text } },
    _a2aLens: context && {
      context,
      ending: { reason: ending },
      times: times.map((seconds) => Math.round(1e6 * seconds)),
    },
  };
}

export const harFile = (exchanges) =>
  scratchFile(`${randomUUID()}.har`, asText({ log: { entries: exchanges.map(entry) } }));
