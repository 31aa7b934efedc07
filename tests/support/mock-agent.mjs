// An A2A 1.0 agent whose every answer a test writes itself, for what no SDK would send.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const IDS = { taskId: "task-1", contextId: "context-1" };

/**
 * `answer(reply)` is called for each streaming send; any other call is refused. `files` maps paths to what a GET
 * returns. `requests` lists the paths that were asked for, so a test can tell what was fetched.
 */
export async function startMockAgent(answer, files = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request.url);
    if (request.method === "POST") {
      const { id, method } = await json(request);
      if (method === "SendStreamingMessage") return answer(new Reply(response, id));
      return sendJson(response, { jsonrpc: "2.0", id, error: { code: -32601, message: "Method not found" } });
    }
    if (request.url === "/.well-known/agent-card.json") return sendJson(response, card(url));
    response.writeHead(request.url in files ? 200 : 404).end(files[request.url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests, stop: () => server.close().closeAllConnections() };
}

class Reply {
  #id;

  constructor(response, id) {
    this.response = response;
    this.#id = id;
  }

  /** Opens the stream with a task that is working. */
  begin() {
    this.response.writeHead(200, { "content-type": "text/event-stream" });
    const status = { state: "TASK_STATE_WORKING" };
    return this.#event({ task: { id: IDS.taskId, contextId: IDS.contextId, status } });
  }

  artifact(artifactId, parts) {
    return this.#event({ artifactUpdate: { ...IDS, artifact: { artifactId, name: artifactId, parts } } });
  }

  raw(text) {
    this.response.write(text);
    return this;
  }

  complete() {
    this.#event({ statusUpdate: { ...IDS, status: { state: "TASK_STATE_COMPLETED" } } }).response.end();
  }

  /** Closes the connection after what has been written, without ending the response. */
  cut() {
    this.response.write("", () => this.response.socket.end());
  }

  #event(result) {
    return this.raw(`data: ${JSON.stringify({ jsonrpc: "2.0", id: this.#id, result })}\n\n`);
  }
}

export function filePart(filename, mediaType, bytes) {
  return { filename, mediaType, raw: Buffer.from(bytes).toString("base64") };
}

function sendJson(response, value) {
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
}

function card(url) {
  return {
    name: "Mock agent",
    description: "Answers as a test tells it to.",
    version: "1.0.0",
    supportedInterfaces: [{ url: `${url}/`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [],
  };
}
