// Programs behind the private proxy of `run`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { BINDINGS, SDK_CLIENTS, startReferenceAgent } from "../support/agents.mjs";
import { cliBinary } from "../support/binaries.mjs";
import { assertChains, CHAIN, CHAIN_NAMES, sendAlong } from "../support/capture.mjs";
import { makeCertificates } from "../support/certificates.mjs";
import { home, json, lens, newRecording, operations, scratch, startLens, startLensWith } from "../support/cli.mjs";
import { envelope, scriptedAgent, sendRequest, task } from "../support/scripted-agent.mjs";
import { serve } from "../support/servers.mjs";
import { waitFor } from "../support/wait.mjs";

let last;
before(async () => {
  last = await startReferenceAgent(CHAIN[2]);
});
after(() => last.stop());

const running = (file) => ["run", "--record", file, "--"];

async function run(...command) {
  const file = newRecording();
  return { ...(await lens(running(file), command)), file, shown: await json("show", file) };
}

for (const words of [["one"], Array.from({ length: 10 }, (_, number) => `word${number}`)]) {
  test(`agents that are run record their chain, ${words.length} at once`, async (t) => {
    const file = newRecording();
    const wrapper = ["env", `A2A_LENS_HOME=${home}`, cliBinary, ...running(file)];
    const callers = await Promise.all(CHAIN.slice(0, 2).map((name) => startReferenceAgent(name, wrapper)));
    t.after(() => Promise.all(callers.map((agent) => agent.stop())));
    await Promise.all(words.map((word) => sendAlong([...callers, last], `echo ${word}`, "--record", file)));
    await Promise.all(callers.map((agent) => agent.finish()));
    assertChains(await json("show", file), words, "trace");
  });
}

for (const [binding, name] of Object.entries(BINDINGS)) {
  test(`the official Python client's calls are known to be its own, on ${binding}`, async () => {
    const { code, stdout, stderr, shown } = await run(...SDK_CLIENTS.Python, last.url, name, "stream", "stream 2");
    assert.deepEqual([code, JSON.parse(stdout).artifacts], [0, ["0 1 "]], stderr);
    assert.deepEqual([operations(shown), shown.exchanges.at(-1).binding], [["stream", "get"], binding]);
    assert.deepEqual(
      shown.hops.map(({ from, to, evidence, guess }) => [from, to, evidence, guess]),
      [["python", CHAIN_NAMES[2], "program", false]],
    );
    assert.deepEqual(
      shown.agents.map(({ name }) => name),
      [CHAIN_NAMES[2]],
    );
  });
}

test("the official JavaScript client is recorded on gRPC", async () => {
  const { code, stderr, shown } = await run(...SDK_CLIENTS.JavaScript, last.url, "GRPC", "block", "echo one");
  assert.deepEqual([code, operations(shown), shown.tasks[0]?.state], [0, ["send", "get"], "completed"], stderr);
});

test("the command line can itself be run", async () => {
  const { code, stderr, shown } = await run(cliBinary, "send", "-a", last.url, "--text", "echo one", "--stream");
  assert.deepEqual([code, operations(shown), shown.tasks[0]?.state], [0, ["stream"], "completed"], stderr);
});

test("the program keeps its input, output, arguments and exit code", async () => {
  const script = 'cat; printf "[%s]" "$@"; echo oops >&2; exit 42';
  const program = startLens(running(newRecording()), "sh", "-c", script, "sh", "a b", "--record", "$HOME", "");
  program.child.stdin.end("typed ");
  assert.deepEqual(await program.done, { code: 42, stdout: "typed [a b][--record][$HOME][]", stderr: "oops\n" });
});

test("a program that does not exist is named", async () => {
  const { code, stderr } = await lens(running(newRecording()), join(scratch, "missing"));
  assert.equal(code, 2);
  assert.match(stderr, /Could not start the program.*missing/s);
});

/** A program that prints its proxy and waits. Resolves to it, with `proxy`. */
async function startWaiting(t, script = "") {
  const waiting = `${script}; console.log(process.env.HTTP_PROXY); process.stdin.resume()`;
  const program = startLens(running(newRecording()), process.execPath, "-e", waiting);
  t.after(() => program.child.stdin.end());
  return { ...program, proxy: new URL(await waitFor("the program", () => program.printed().match(/.+\n/)?.[0])) };
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGUSR2"]) {
  test(`${signal} reaches the program, which decides how to end`, async (t) => {
    const program = await startWaiting(t, `process.on("${signal}", () => process.exit(7))`);
    program.child.kill(signal);
    assert.equal((await program.done).code, 7);
  });
}

test("a program that a signal ends gives the code that a shell would", async (t) => {
  const program = await startWaiting(t);
  program.child.kill("SIGTERM");
  assert.equal((await program.done).code, 143);
});

test("only loopback is taken out of NO_PROXY", async () => {
  const list = "localhost,.corp.example,127.0.0.1,::1";
  const print = ["sh", "-c", "echo $NO_PROXY $no_proxy"];
  const { stdout } = await startLensWith({ NO_PROXY: list, no_proxy: list }, running(newRecording()), print).done;
  assert.equal(stdout, ".corp.example .corp.example\n");
});

test("the proxy serves nobody without this run's token", async (t) => {
  const agent = await scriptedAgent(t, (call) => call.json({}));
  const [{ proxy }, other] = [await startWaiting(t), await startWaiting(t)];
  const basic = ({ username, password }) => ({ "proxy-authorization": `Basic ${btoa(`${username}:${password}`)}` });
  const statusOf = async (method, headers) => {
    const path = method === "GET" ? `${agent.url}/private` : new URL(agent.url).host;
    const call = request({ host: proxy.hostname, port: proxy.port, method, path, headers, agent: false }).end();
    const [response] = await once(call, method === "GET" ? "response" : "connect");
    response.socket.destroy();
    return response.statusCode;
  };
  assert.equal(proxy.hostname, "127.0.0.1");
  for (const headers of [{}, basic(other.proxy), basic({ username: proxy.username, password: "" })])
    assert.deepEqual([await statusOf("GET", headers), await statusOf("CONNECT", headers)], [407, 407]);
  assert.equal(agent.calls.length, 0);
  assert.deepEqual([await statusOf("GET", basic(proxy)), await statusOf("CONNECT", basic(proxy))], [200, 200]);
  assert.equal(agent.calls[0].request.headers["proxy-authorization"], undefined);
});

test("TLS is tunnelled: the program checks the agent's own certificate, and nothing is recorded", async (t) => {
  const [tls, reply] = [makeCertificates(), envelope({ task: task("COMPLETED") })];
  const url = await serve(
    t,
    createTlsServer(tls.server, (_, response) => response.end(reply)),
  );
  const curl = ["curl", "-sS", "--cacert", tls.authority.certFile, "-w", " %{http_connect}"];
  const { stdout, stderr, shown } = await run(...curl, "-d", sendRequest("unrecorded"), url);
  assert.deepEqual([stdout, shown.position], [`${reply} 200`, 0], stderr);
});

test("other traffic passes unrecorded", async (t) => {
  const server = await scriptedAgent(t, (call) => call.json({ answer: "unrecorded" }));
  const post = (path, body) => ["--next", "-H", "content-type: application/json", "-d", body, server.url + path];
  const { stdout, file, shown } = await run(
    ...["curl", "-sS", `${server.url}/tasks/7`],
    ...post("/v1/chat/completions", '{"messages": [{"role": "user", "content": "unrecorded"}]}'),
    ...post("/v1/messages", '{"message": "unrecorded"}'),
    ...post("/", '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "unrecorded"}}'),
  );
  assert.deepEqual([stdout, shown.position], ['{"answer":"unrecorded"}'.repeat(4), 0]);
  assert.doesNotMatch(readFileSync(file, "latin1"), /unrecorded/);
});
