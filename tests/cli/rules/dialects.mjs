// Correct objects and exchanges in each version of A2A, for a case to spoil in one place.

export const ORIGIN = "https://agent.example";
export const ENDPOINT = `${ORIGIN}/a2a`;
export const SKILL = { id: "echo", name: "Echo", description: "Repeats the text.", tags: ["test"] };

/** Each operation's JSON-RPC method in 1.0, in 0.2 and 0.3, and in 0.1. */
const METHODS = {
  send: ["SendMessage", "message/send", "tasks/send"],
  stream: ["SendStreamingMessage", "message/stream", "tasks/sendSubscribe"],
  get: ["GetTask", "tasks/get"],
  list: ["ListTasks", "tasks/list"],
  cancel: ["CancelTask", "tasks/cancel"],
  subscribe: ["SubscribeToTask", "tasks/resubscribe"],
  deleteConfig: ["DeleteTaskPushNotificationConfig", "tasks/pushNotificationConfig/delete"],
  extendedCard: ["GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard"],
};

export const success = (result, fields) => ({ jsonrpc: "2.0", id: 1, result, ...fields });
export const refusal = (code, fields) => ({ jsonrpc: "2.0", id: 1, error: { code, message: "Refused", ...fields } });
export const base64 = (content) => Buffer.from(content).toString("base64");

function objects(version) {
  const [is1_0, is0_1] = [version === "1.0", version === "0.1"];
  const kind = (name) => (is1_0 || is0_1 ? {} : { kind: name });
  const partKind = (name) => (is0_1 ? { type: name } : kind(name));
  const spelled = (prefix, name) => (is1_0 ? `${prefix}_${name.toUpperCase().replace("-", "_")}` : name);
  const ids = is0_1 ? { id: "t1" } : { taskId: "t1", contextId: "c1" };
  const wrap = (name, object) => (is1_0 ? { [name]: object } : object);

  const text = (content) => ({ ...partKind("text"), text: content });
  const file = (encoded, type) =>
    is1_0 ? { raw: encoded, mediaType: type } : { ...partKind("file"), file: { bytes: encoded, mimeType: type } };
  const message = (content, fields, role = "agent") => ({
    ...kind("message"),
    messageId: is0_1 ? undefined : `${role} ${content}`,
    role: spelled("ROLE", role),
    parts: [text(content)],
    ...fields,
  });
  const status = (state, fields) => ({ state: spelled("TASK_STATE", state), ...fields });
  const artifact = (parts, id = "a1") => ({ ...(is0_1 ? { name: "answer" } : { artifactId: id }), parts });
  /** A completed one has an artifact. */
  const task = (state = "completed", fields = {}) => ({
    ...kind("task"),
    id: "t1",
    [is0_1 ? "sessionId" : "contextId"]: "c1",
    status: status(state),
    artifacts: state === "completed" ? [artifact([text("Tulip")])] : undefined,
    ...fields,
  });
  const update = (state, fields, final = !["submitted", "working"].includes(state)) =>
    wrap("statusUpdate", {
      ...kind("status-update"),
      ...ids,
      status: status(state, fields),
      final: is1_0 ? undefined : final,
    });
  const chunk = (content, flags, id) =>
    wrap("artifactUpdate", { ...kind("artifact-update"), ...ids, artifact: artifact([text(content)], id), ...flags });
  const cardJson = (fields, url = ENDPOINT) => ({
    name: "Echo",
    description: "Repeats what it is told.",
    version: "1",
    ...(is1_0
      ? { supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: version }] }
      : { url, protocolVersion: version, preferredTransport: "JSONRPC" }),
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [SKILL],
    ...fields,
  });
  return { version, is1_0, is0_1, wrap, text, file, message, status, artifact, task, update, chunk, cardJson };
}

/** The last argument of each exchange overrides its fields: see support/har.mjs. */
export function dialect(version) {
  const v = objects(version);
  const exchange = (base, { headers, context, ...rest } = {}) => ({
    ...base,
    headers: { "content-type": "application/json", "a2a-version": v.is1_0 ? version : undefined, ...headers },
    context: { address: ORIGIN, version, ...base.context, ...context },
    ...rest,
  });
  const call = (operation, params, reply, more) => {
    const [newest, middle, oldest = middle] = METHODS[operation];
    const method = v.is1_0 ? newest : v.is0_1 ? oldest : middle;
    return exchange({ url: ENDPOINT, sent: { jsonrpc: "2.0", id: 1, method, params }, reply }, more);
  };
  const sending = (operation, reply, { say = "Hello", message, configuration, ...more } = {}) => {
    const params = { id: v.is0_1 ? "t1" : undefined, message: v.message(say, message, "user"), configuration };
    return call(operation, params, reply, more);
  };
  const served = (task) => success(v.wrap("task", task));
  const send = (reply = served(v.task()), more = {}) => sending("send", reply, more);
  const streamOf = (results, more) => sending("stream", "", { events: results.map((one) => success(one)), ...more });
  const opening = v.wrap("task", v.task("working"));
  const cardRequest = { method: "GET", url: `${ORIGIN}/.well-known/agent-card.json`, context: { purpose: "card" } };
  return {
    ...v,
    call,
    served,
    send,
    streamOf,
    opening,
    /** A send that returns a completed task with these fields. */
    completed: (fields, more) => send(served(v.task("completed", fields)), more),
    withPart: (part) => send(served(v.task("completed", { artifacts: [v.artifact([part])] }))),
    /** A stream with these events between its task and its completion. */
    stream: (middle, more) => streamOf([opening, ...middle, v.update("completed")], more),
    get: (reply, more) => call("get", { id: "t1" }, reply, more),
    card: (fields, more) => exchange({ ...cardRequest, reply: v.cardJson(fields) }, more),
    cardFor: (url) => exchange({ ...cardRequest, reply: v.cardJson({}, url) }),
    restGet(reply, { replyHeaders, ...more } = {}) {
      const type = v.is1_0 ? "application/a2a+json" : "application/json";
      const url = `${ENDPOINT}${v.is1_0 ? "" : "/v1"}/tasks/t1`;
      return exchange({ method: "GET", url, reply, replyHeaders: { "content-type": type, ...replyHeaders } }, more);
    },
    /** As HTTP+JSON and gRPC spell a completed task, from 0.3 on. */
    protoTask: (parts = [{ text: "Tulip" }]) =>
      objects("1.0").task("completed", { artifacts: [{ artifactId: "a1", parts }] }),
    delivery: (sent, { headers } = {}) =>
      exchange(
        { url: "http://127.0.0.1:9000/hook", sent, status: 204, context: { purpose: "webhook" } },
        { headers: { authorization: "Bearer made-up-token", ...headers } },
      ),
  };
}

/** The context of one of a check's calls. */
export const probe = (name) => ({ context: { probe: name } });

export const UNAUTHORIZED = { status: 401, replyHeaders: { "www-authenticate": "Bearer" }, reply: "" };
export const SIGNED_IN = { headers: { authorization: "Bearer made-up-token" } };

export const bearer = (v) => ({
  securitySchemes: {
    bearer: v.is1_0 ? { httpAuthSecurityScheme: { scheme: "Bearer" } } : { type: "http", scheme: "Bearer" },
  },
});

export const bearerRequired = (v) => ({
  ...bearer(v),
  ...(v.is1_0 ? { securityRequirements: [{ schemes: { bearer: {} } }] } : { security: [{ bearer: [] }] }),
});
