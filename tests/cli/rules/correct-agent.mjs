// A small agent of A2A 1.0 that keeps to the specification, written apart from the product and the SDKs.

import { randomUUID } from "node:crypto";
import { scriptedAgent } from "../../support/scripted-agent.mjs";
import { dialect } from "./dialects.mjs";

const v = dialect("1.0");
const hasEnded = (task) => /COMPLETED|CANCELED/.test(task.status.state);
const refuse = (code) => {
  throw { code, message: "Refused" };
};

/** It asks a question if told "ask", and otherwise completes at once. */
function methods(tasks) {
  const find = (id) => tasks.get(id) ?? refuse(-32001);
  const send = ({ message }) => {
    const known = message.taskId && find(message.taskId);
    if (known && hasEnded(known)) refuse(-32004);
    if (known && message.contextId && message.contextId !== known.contextId) refuse(-32602);
    const ids = { id: known?.id ?? randomUUID(), contextId: known?.contextId ?? message.contextId ?? randomUUID() };
    const asks = !known && message.parts[0].text === "ask";
    return { task: tasks.set(ids.id, v.task(asks ? "input-required" : "completed", ids)).get(ids.id) };
  };
  return {
    SendMessage: send,
    SendStreamingMessage: send,
    GetTask: ({ id }) => find(id),
    CancelTask: ({ id }) =>
      hasEnded(find(id)) ? refuse(-32002) : Object.assign(find(id), { status: v.status("canceled") }),
    SubscribeToTask: ({ id }) => (hasEnded(find(id)) ? refuse(-32004) : { task: find(id) }),
    ListTasks: ({ contextId }) => {
      const found = [...tasks.values()].filter((task) => !contextId || task.contextId === contextId);
      const bare = found.map((task) => ({ ...task, artifacts: undefined }));
      return { tasks: bare, nextPageToken: "", pageSize: 50, totalSize: bare.length };
    },
    CreateTaskPushNotificationConfig: () => refuse(-32003),
    GetExtendedAgentCard: () => refuse(-32004),
  };
}

/** `tasks` is its store, which starts with somebody else's task. `faults` replace its methods. */
export async function correctAgent(t, { faults, card } = {}) {
  const tasks = new Map([["theirs", v.task("working", { id: "theirs", contextId: "their-context" })]]);
  const served = { ...methods(tasks), ...faults };
  const answer = ({ body, method, params, request, json, send }) => {
    const reply = { jsonrpc: "2.0", id: method ? JSON.parse(body).id : null };
    try {
      if (!method) refuse(-32700);
      if (request.headers["a2a-version"] !== "1.0") refuse(-32009);
      reply.result = (served[method] ?? refuse(-32601))(params);
    } catch (error) {
      return json({ ...reply, error });
    }
    const streams = /Streaming|Subscribe/.test(method);
    return streams ? send(200, "text/event-stream", `data: ${JSON.stringify(reply)}\n\n`) : json(reply);
  };
  return { ...(await scriptedAgent(t, answer, (origin) => v.cardJson(card, `${origin}/`))), tasks };
}
