// What looks like a fault and is none, and further ways of breaking a rule that has its main case elsewhere.

import { dialect, ENDPOINT, ORIGIN, probe, refusal, success } from "./dialects.mjs";

const [v, v0_3, v0_1] = ["1.0", "0.3", "0.1"].map(dialect);
const answer = { say: "Ada", message: { taskId: "t1" } };
const keyIn = (location, name) =>
  v.card({
    securitySchemes: { key: { apiKeySecurityScheme: { location, name } } },
    securityRequirements: [{ schemes: { key: {} } }],
  });

export const ALLOWED = {
  "a message that is sent again": [v.send(), v.send()],
  "an answer that is sent again": [
    v.send(v.served(v.task("input-required"))),
    v.send(undefined, answer),
    v.send(undefined, answer),
  ],
  "a subscription of 0.3 that joins in the middle of an artifact": v0_3.call("subscribe", { id: "t1" }, "", {
    events: [v0_3.chunk("lip", { append: true }), v0_3.update("completed")].map((event) => success(event)),
  }),
  "a last snapshot after the final state": v.streamOf([
    v.opening,
    v.chunk("Tulip"),
    v.update("completed"),
    { task: v.task() },
  ]),
  "a gateway's own JSON with 429": v.send({ error: "rate limited" }, { status: 429 }),
  "a gateway's own JSON with 502": v.send({ message: "Bad gateway" }, { status: 502 }),
  "null in a card of 0.1": v0_1.card({
    protocolVersion: undefined,
    preferredTransport: undefined,
    provider: null,
    authentication: { schemes: ["Bearer"] },
  }),
  "reopening a completed task in 0.1": [
    v0_1.send(),
    v0_1.streamOf([v0_1.update("working"), v0_1.chunk("Rose"), v0_1.update("completed")], { say: "Again" }),
  ],
  "an extended card that is declared and not configured": [
    v.card({ capabilities: { extendedAgentCard: true } }),
    v.call("extendedCard", {}, refusal(-32007), probe("extended-card")),
  ],
  "a slow question when asked to return at once": v.send(v.served(v.task("input-required")), {
    configuration: { returnImmediately: true },
    times: [20],
  }),
  "a key in the card's own header": [
    keyIn("header", "X-Team"),
    v.send(undefined, { headers: { "x-team": "made-up" } }),
  ],
  "a key in the card's own parameter": [keyIn("query", "k"), v.send(undefined, { url: `${ENDPOINT}?k=made-up` })],
};

export const VARIANTS = {
  "response.unreadable": {
    "a result that is not A2A": v.send(success({ answer: "Tulip" })),
    "a stream with no events": v.streamOf([]),
    "a card that is not JSON": v.card({}, { reply: "{nope" }),
  },
  "response.wrong-result": {
    "a wrapped task for a get": v.get(success({ task: v.task() })),
    "an event without its wrapper": v.streamOf([v.opening, v.chunk("Tulip"), v.update("completed").statusUpdate]),
    "a status update for a send": v.send(success(v.update("working"))),
  },
  "json.missing-field": {
    "a status without a state": v.get(success(v.task("working", { status: {} }))),
    "a request's message of 0.3 without kind": v0_3.send(undefined, { message: { kind: undefined } }),
    "a past message of 0.3 without kind": v0_3.completed({ history: [v0_3.message("Done", { kind: undefined })] }),
    "an update of 0.3 without final": v0_3.stream([
      { ...v0_3.update("working"), final: undefined },
      v0_3.chunk("Tulip"),
    ]),
    "an incomplete skill in a card that names no version": v0_3.card({
      protocolVersion: undefined,
      skills: [{ id: "a", name: "A" }],
    }),
  },
  "json.wrong-type": {
    "a state as a number": v.get(success(v.task("working", { status: { state: 2 } }))),
    "a data part of 0.3 that is a list": v0_3.withPart({ kind: "data", data: [1] }),
    "capabilities as a list": v.card({ capabilities: ["streaming"] }),
    "skills as strings": v.card({ skills: ["echo"] }),
    "a provider as a string": v.card({ provider: "Example" }),
  },
  "json.null": {
    "a null error beside a result": v.send({ ...v.served(v.task()), error: null }),
    "a null result beside an error": v.get({ ...refusal(-32001), result: null }),
  },
  "json.unreleased-spelling": {
    "REST as a transport": v0_3.card({ preferredTransport: "REST" }),
    "REST as a binding": v.card({
      supportedInterfaces: [{ url: ENDPOINT, protocolBinding: "REST", protocolVersion: "1.0" }],
    }),
  },
  "dialect.mixed": { "CANCELLED in 1.0": v.get(success(v.task("cancelled"))) },
  "part.several-contents": {
    "a file of 0.3 with both bytes and a URI": v0_3.withPart({
      kind: "file",
      file: { bytes: "aGk=", uri: `${ORIGIN}/f` },
    }),
  },
  "card.unusable-endpoint": {
    "an operation's path as the endpoint": v.cardFor(`${ORIGIN}/v1/message:stream`),
    "the card's own URL as the endpoint": v.cardFor(`${ORIGIN}/.well-known/agent-card.json`),
    "a relative endpoint": v.cardFor("/a2a"),
  },
};
