// Talks through the official client, with the arguments and the output of ../python/client_1_0.py.

import { randomUUID } from "node:crypto";

import { SendMessageRequest, TaskState } from "@a2a-js/sdk";
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from "@a2a-js/sdk/client";
import { GrpcTransportFactory } from "@a2a-js/sdk/client/grpc";

const TRANSPORTS = { JSONRPC: JsonRpcTransportFactory, "HTTP+JSON": RestTransportFactory, GRPC: GrpcTransportFactory };
const [url, binding, mode, ...texts] = process.argv.slice(2);
const client = await new ClientFactory({ transports: [new TRANSPORTS[binding]()] }).createFromUrl(url);

const valuesOf = (parts, kind) => parts.flatMap(({ content }) => (content.$case === kind ? [content.value] : []));

async function send(text, waiting) {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }], ...waiting };
  const request = SendMessageRequest.fromJSON({ message });
  if (mode === "block") return [await client.sendMessage(request)];
  const responses = [];
  for await (const { payload } of client.sendMessageStream(request)) responses.push(payload.value);
  return responses;
}

let waiting = {};
for (const text of texts) {
  try {
    const asked = text.match(/^get (.+)/)?.[1];
    const responses = asked ? [] : await send(text, waiting);
    const task = await client.getTask({ id: asked ?? waiting.taskId ?? responses[0].id });
    const waits = task.status.state === TaskState.TASK_STATE_INPUT_REQUIRED;
    waiting = waits ? { taskId: task.id, contextId: task.contextId } : {};
    const turn = {
      id: task.id,
      events: responses.length,
      state: TaskState[task.status.state],
      said: valuesOf(task.status.message?.parts ?? [], "text").join("\n"),
      artifacts: task.artifacts.map(({ parts }) => valuesOf(parts, "text").join("")),
      fileSizes: task.artifacts.flatMap(({ parts }) => valuesOf(parts, "raw").map(({ length }) => length)),
    };
    console.log(JSON.stringify(turn));
  } catch (error) {
    console.log(JSON.stringify({ error: error.name }));
  }
}
