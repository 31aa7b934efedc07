// Cases for the rules about streams and chunks.

import { success } from "./dialects.mjs";

const WORDS = Array.from({ length: 20 }, (_, index) => `word${index}`);
const APPEND = { append: true };

const workingAt = (v, second) => v.update("working", { timestamp: `2027-01-02T15:00:0${second}.000Z` });

export default {
  "message.tokens-as-status": (v, bad) =>
    v.stream([
      ...WORDS.map((word) => v.update("working", { message: v.message(bad ? `${word} ` : `Read ${word}.`) })),
      v.chunk("Tulip"),
    ]),
  "artifact.append-unknown": (v, bad) => v.stream([v.chunk("Tulip", { append: bad })]),
  "artifact.after-last-chunk": (v, bad) => v.stream([v.chunk("Tu", { lastChunk: bad }), v.chunk("lip", APPEND)]),
  "artifact.text-replaced": (v, bad) => v.stream([v.chunk("Tu"), v.chunk(bad ? "lip" : "Tulip")]),
  "artifact.id-per-chunk": (v, bad) =>
    v.stream(WORDS.map((word, index) => (bad ? v.chunk(word, {}, word) : v.chunk(word, { append: index > 0 })))),
  "stream.no-task-first": (v, bad) =>
    v.streamOf([bad ? v.update("working") : v.opening, v.chunk("Tulip"), v.update("completed")]),
  "stream.event-after-message": (v, bad) =>
    v.streamOf((bad ? ["Tu", "lip"] : ["Tulip"]).map((text) => v.wrap("message", v.message(text)))),
  "stream.event-after-terminal": (v, bad) => {
    const inOrder = [v.chunk("lip", APPEND), v.update("completed")];
    return v.streamOf([v.opening, v.chunk("Tu"), ...(bad ? inOrder.reverse() : inOrder)]);
  },
  "stream.out-of-order": (v, bad) => v.stream([workingAt(v, 2), workingAt(v, bad ? 1 : 2), v.chunk("Tulip")]),
  "stream.parallel-differs": (v, bad) => {
    const events = [v.opening, v.chunk("Tulip"), ...(bad ? [] : [v.update("completed")])].map((one) => success(one));
    return [
      v.stream([v.chunk("Tulip")], { times: [1, 5, 6] }),
      v.call("subscribe", { id: "t1" }, "", { at: 2, times: [1, 3.5, 5], events }),
    ];
  },
  "stream.left-open": (v, bad) => v.stream([v.chunk("Tulip")], { ending: bad ? "left" : "closed" }),
  "stream.no-final": (v, bad) => v.streamOf([v.opening, v.chunk("Tulip"), v.update("completed", {}, !bad)]),
  "stream.broken-event": (v, bad) => {
    const stream = v.stream([v.update("working"), v.chunk("Tulip")]);
    return {
      ...stream,
      events: stream.events.with(1, JSON.stringify(stream.events[1]).slice(0, bad ? 40 : undefined)),
    };
  },
  "stream.not-sse": (v, bad) => v.stream([v.chunk("Tulip")], { replyHeaders: bad && { "content-type": "text/plain" } }),
  "stream.cut": (v, bad) => v.streamOf([v.opening, v.chunk("Tulip"), v.update(bad ? "working" : "input-required")]),
};
