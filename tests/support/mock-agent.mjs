// A scripted agent for the window's tests, which write only its answer to a streaming send.

import { artifact, CARD_PATH, card, event, startScriptedAgent, status, task } from "./scripted-agent.mjs";

/**
 * `answer(reply)` is called for each streaming send; any other call is refused. `files` maps paths to what a GET
 * returns. `requests` lists the paths that were asked for, so a test can tell what was fetched.
 */
export async function startMockAgent(answer, files = {}) {
  const requests = [];
  const { url, stop } = await startScriptedAgent((call) => {
    const path = call.request.url;
    requests.push(path);
    if (call.method === "SendStreamingMessage") return answer(replyTo(call));
    if (call.method) return call.error(-32601, "Method not found");
    if (path === CARD_PATH) return call.json(card(`${url}/`, { name: "Mock agent" }));
    call.response.writeHead(path in files ? 200 : 404).end(files[path]);
  }, null);
  return { url, requests, stop };
}

function replyTo({ response, begin, drop, withId }) {
  const reply = {
    response,
    /** Opens the stream with a task that is working. */
    begin() {
      begin({ task: task("WORKING") });
      return reply;
    },
    raw(text) {
      response.write(withId(text));
      return reply;
    },
    artifact: (name, parts) => reply.raw(event(artifact(name, parts, name))),
    complete: () => response.end(withId(event(status("COMPLETED")))),
    cut: drop,
  };
  return reply;
}

export function filePart(filename, mediaType, bytes) {
  return { filename, mediaType, raw: Buffer.from(bytes).toString("base64") };
}
