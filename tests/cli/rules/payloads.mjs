// Cases for the rules that one request or response can break: its JSON, its envelope, its errors and its parts.

import { base64, dialect, ENDPOINT, probe, refusal, success, UNAUTHORIZED } from "./dialects.mjs";

const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const INFO = {
  "@type": "type.googleapis.com/google.rpc.ErrorInfo",
  reason: "TASK_NOT_FOUND",
  domain: "a2a-protocol.org",
};

const notFound = (v, details) =>
  v.restGet({ error: { code: 404, status: "NOT_FOUND", message: "Task not found", details } }, { status: 404 });
const enveloped = (v, fields) => v.send({ ...v.served(v.task()), ...fields });
const listed = (v, tasks, fields, params = {}) =>
  v.call("list", params, success({ tasks, nextPageToken: "", pageSize: 50, totalSize: tasks.length, ...fields }));
const workingSince = (v, id, minute) =>
  v.task("working", { id, status: v.status("working", { timestamp: `2027-01-02T14:0${minute}:00.000Z` }) });

export default {
  "json.unreleased-spelling": (v, bad) => v.completed({ [bad ? "messages" : "history"]: [v.message("Done")] }),
  "json.snake-case": (v, bad) => v.completed(bad && { contextId: undefined, context_id: "c1" }),
  "json.null": (v, bad) => v.completed({ metadata: bad ? null : {} }),
  "json.wrong-type": (v, bad) => v.card({ capabilities: { streaming: bad ? "True" : true } }),
  "json.missing-field": (v, bad) => v.send(undefined, { message: bad && { role: undefined } }),
  "json.empty-list": (v, bad) => v.completed({ artifacts: [v.artifact(bad ? [] : [v.text("Tulip")])] }),
  "json.timestamp": (v, bad) =>
    v.completed({ status: v.status("completed", { timestamp: bad ? "2 January" : "2027-01-02T15:00:00.000Z" }) }),
  "json.broken-text": (v, bad) => v.withPart(v.text("Tulip 🌷".slice(0, bad ? -1 : undefined))),
  "dialect.mixed": (v, bad) => v.withPart({ ...v.text("Tulip"), ...(bad && { kind: "text" }) }),
  "dialect.not-as-declared": (v, bad) =>
    bad
      ? [v.card(), v.send(refusal(-32601)), dialect("0.3").send(undefined, { context: { retries: 2 } })]
      : [v.card(), v.send()],
  "version.not-sent": (v, bad) => v.send(undefined, { headers: bad && { "a2a-version": undefined } }),
  "version.not-refused": (v, bad) => v.send(bad ? undefined : refusal(-32009), { headers: { "a2a-version": "99.0" } }),
  "rpc.result-and-error": (v, bad) => enveloped(v, bad && refusal(-32603)),
  "rpc.no-envelope": (v, bad) => v.get(bad ? v.task() : success(v.task())),
  "rpc.version": (v, bad) => enveloped(v, { jsonrpc: bad ? "1.0" : "2.0" }),
  "rpc.wrong-id": (v, bad) => enveloped(v, { id: bad ? "1" : 1 }),
  "response.unreadable": (v, bad) => v.send(bad ? "{nope" : undefined),
  "response.wrong-result": (v, bad) => v.send(bad ? success(v.task()) : undefined),
  "response.wrong-task": (v, bad) => v.get(success(v.task("working", { id: bad ? "t9" : "t1" }))),
  "http.content-type": (v, bad) =>
    v.send(undefined, {
      replyHeaders: { "content-type": `${bad ? "text/plain" : "application/json"}; charset=utf-8` },
    }),
  "http.not-a2a-json": (v, bad) =>
    v.restGet(v.protoTask(), { replyHeaders: bad && { "content-type": "application/json" } }),
  "http.redirect": (v, bad) => {
    const url = `${ENDPOINT}/`;
    const redirected = v.send("", { status: 307, replyHeaders: { location: url } });
    return bad ? [redirected, v.send(undefined, { url, context: { retries: 1 } })] : v.send(undefined, { url });
  },
  "error.incomplete": (v, bad) => v.get(refusal(-32001, bad && { message: undefined })),
  "error.detail-untyped": (v, bad) => v.get(refusal(-32001, { data: [bad ? { ...INFO, "@type": undefined } : INFO] })),
  "error.no-info": (v, bad) => notFound(v, bad ? [] : [INFO]),
  "error.wrong-code": (v, bad) => v.get(refusal(bad ? -32603 : -32001), probe("get-unknown")),
  "auth.no-challenge": (v, bad) => v.send("", { ...UNAUTHORIZED, ...(bad && { replyHeaders: {} }) }),
  "task.unknown-state": (v, bad) => v.get(success(v.task(bad ? "thinking" : "working"))),
  "message.unknown-role": (v, bad) => v.completed({ history: [v.message("Done", {}, bad ? "assistant" : "agent")] }),
  "part.unknown": (v, bad) => v.withPart(bad ? { ...v.text(), video: "Tulip" } : v.text("Tulip")),
  "part.several-contents": (v, bad) => v.withPart({ ...v.text("Tulip"), ...(bad && { data: { petals: 6 } }) }),
  "part.bad-base64": (v, bad) => v.withPart(v.file((bad ? "data:image/png;base64," : "") + base64(PNG), "image/png")),
  "part.double-base64": {
    in: "0.3",
    exchanges: (v, bad) =>
      v.restGet(v.protoTask([{ file: { fileWithBytes: base64(bad ? base64(PNG) : PNG), mimeType: "image/png" } }])),
  },
  "part.wrong-media-type": (v, bad) => v.withPart(v.file(base64(PNG), bad ? "application/pdf" : "image/png")),
  "list.no-page-token": (v, bad) => listed(v, [], bad && { nextPageToken: undefined }),
  "list.unsorted": (v, bad) => listed(v, [workingSince(v, "t1", bad ? 1 : 3), workingSince(v, "t2", 2)]),
  "list.has-artifacts": (v, bad) => listed(v, [v.task()], {}, { includeArtifacts: !bad }),
  "push.body": (v, bad) => v.delivery(bad ? v.task() : { task: v.task() }),
  "push.no-credentials": (v, bad) =>
    v.delivery(v.wrap("task", v.task()), { headers: bad && { authorization: undefined } }),
};
