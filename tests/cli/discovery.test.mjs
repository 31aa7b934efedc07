// Finding the card, and saying why a connection fails.

import assert from "node:assert/strict";
import { createServer as createTlsServer } from "node:https";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { makeCertificates } from "../support/certificates.mjs";
import { lens, recorded, rules, scratchFile } from "../support/cli.mjs";
import { freePort } from "../support/processes.mjs";
import { card, completed, scriptedAgent } from "../support/scripted-agent.mjs";
import { during, serve } from "../support/servers.mjs";

const hello = (address, ...flags) => recorded("send", "-a", address, "--text", "hi", flags);
const getCard = (address, ...flags) => recorded("card", "get", "-a", address, flags);

const PLACES = [
  "/a2a/app?id=7",
  "/a2a/app/.well-known/agent-card.json?id=7",
  "/a2a/app/.well-known/agent.json?id=7",
  "/.well-known/agent-card.json?id=7",
  "/.well-known/agent.json?id=7",
];
for (const [index, place] of PLACES.entries()) {
  test(`the card is found at ${place}, after the places before it`, async (t) => {
    const agent = await scriptedAgent(
      t,
      (call) => (call.request.url === place ? call.json(card("/")) : call.json({}, 404)),
      null,
    );
    const { code, shown } = await getCard(`${agent.url}/a2a/app?id=7`);
    assert.equal(code, 0);
    assert.deepEqual(
      shown.exchanges.map(({ url }) => url),
      PLACES.slice(0, index + 1).map((path) => agent.url + path),
    );
  });
}

test("an encoded path and a trailing slash are never rewritten", async (t) => {
  const path = "/runtimes/arn%3Aaws%2Fdemo/invocations/";
  const agent = await scriptedAgent(
    t,
    (call) => (call.method ? completed(call) : call.json(card(agent.url + path))),
    null,
  );
  assert.equal((await hello(agent.url + path)).code, 0);
  assert.deepEqual(
    agent.calls.map(({ request }) => request.url),
    [path, path],
  );
});

test("a card file reads the same with a byte-order mark or CRLF", async () => {
  const clean = JSON.stringify(card("http://127.0.0.1:9/", { name: "天氣" }), null, 2);
  const forms = [clean, `\ufeff${clean}`, clean.replaceAll("\n", "\r\n"), `\ufeff\r\n${clean}\r\n`];
  const printed = await Promise.all(
    forms.map((form, n) => lens("card", "get", "-a", scratchFile(`card ${n}.json`, form))),
  );
  assert.match(printed[0].stdout, /^Name: 天氣$/m);
  for (const result of printed) assert.deepEqual(result, printed[0]);
});

for (const [content, cause] of [
  ['{"name":"my-package","version":"1.0.0","scripts":{}}', /not an A2A card.*members are “name”, “version”, “scripts”/],
  ['{\n  // the name\n  "name": "x"\n}', /line 2 has a comment/],
  [Buffer.from('\ufeff{"name":"x"}', "utf16le"), /UTF-16/],
  ["", /empty/],
  ["```json\n{}\n```", /code fence/],
]) {
  test(`a file that is no card is told so once: ${cause}`, async () => {
    const { code, stderr, shown } = await getCard(scratchFile("other.json", content));
    assert.equal(code, 1);
    assert.match(stderr, cause);
    assert.deepEqual([stderr.match(/^(Error|Finding):/gm), shown.position], [["Error:"], 0]);
  });
}

test("the spellings found in articles are read, each with a finding", async () => {
  const file = scratchFile(
    "article.json",
    JSON.stringify({
      name: "Weather",
      version: "1",
      provider: { name: "Example" },
      capabilities: { streaming: "True" },
      skills: null,
      interfaces: [
        { type: "JSON_RPC_2_0", url: "http://127.0.0.1:9/rpc" },
        { type: "REST_API", url: "http://127.0.0.1:9/" },
      ],
    }),
  );
  const { stdout, shown } = await getCard(file);
  assert.match(stdout, /Provider: Example\nInterface: .*JSON-RPC at .*\nInterface: .*HTTP\+JSON at .*\nStreaming: yes/);
  assert.deepEqual(
    new Set(rules(shown)),
    new Set(["json.unreleased-spelling", "json.wrong-type", "json.missing-field"]),
  );
});

test("a card file and an endpoint with no card both reach the agent", async (t) => {
  const agent = await scriptedAgent(t, completed, null);
  assert.equal((await hello(scratchFile("card.json", JSON.stringify(card(agent.url))))).code, 0);
  assert.equal((await lens("send", "--endpoint", agent.url, "--text", "hi")).code, 0);
  assert.deepEqual(agent.methods(), ["SendMessage", "SendMessage"]);
});

for (const host of ["0.0.0.0:8000", "[::]:8000"]) {
  test(`the wildcard host ${host} is replaced, with a warning`, async (t) => {
    const agent = await scriptedAgent(t, completed, () => card(`http://${host}/a2a`));
    const { code, shown } = await hello(agent.url);
    assert.deepEqual(
      [code, shown.exchanges.at(-1).url, rules(shown)],
      [0, `${agent.url}/a2a`, ["card.unusable-endpoint"]],
    );
  });
}

for (const host of ["172.17.0.2:8000", "agent:8000", "billing.default.svc.cluster.local"]) {
  test(`the container's address ${host} is not called, and the remedy works`, async (t) => {
    const agent = await scriptedAgent(t, completed, () => card(`http://${host}/a2a`));
    const { code, stderr, shown } = await hello(agent.url);
    assert.deepEqual([code, shown.exchanges.length], [1, 1]);
    const [, endpoint] = stderr.match(/^Try: --endpoint '(.+)'$/m);
    assert.equal(endpoint, `${agent.url}/a2a`);
    assert.equal((await hello(agent.url, "--endpoint", endpoint)).code, 0);
  });
}

test("a card that names a closed port gets the card's own origin as the remedy", async (t) => {
  const inner = await freePort();
  const agent = await scriptedAgent(t, completed, () => card(`http://localhost:${inner}/a2a`));
  const { code, shown } = await hello(agent.url);
  assert.deepEqual([code, shown.problems[0].fixes], [3, [{ kind: "endpoint", url: `${agent.url}/a2a` }]]);
});

test("a doubled gateway prefix gets the card's own path as the remedy", async (t) => {
  const agent = await scriptedAgent(
    t,
    (call) => call.send(404, "text/plain", "Not Found"),
    (url) => card(`${url}/gw/gw`),
  );
  assert.deepEqual((await hello(agent.url)).shown.problems[0].fixes, [{ kind: "endpoint", url: `${agent.url}/` }]);
});

test("a closed port is unreachable", async () => {
  const { code, stdout } = await lens("card", "get", "-a", `127.0.0.1:${await freePort()}`, "-o", "json");
  const { error } = JSON.parse(stdout);
  assert.deepEqual([code, error.code], [3, "A2ACLI_ERR_UNREACHABLE"]);
  assert.match(error.message, /refused/);
});

test("a 401 means sign in, not not found, and shows the challenge", async (t) => {
  const challenge = { "www-authenticate": 'Bearer realm="agents"' };
  const agent = await scriptedAgent(
    t,
    (call) => call.send(call.request.url.endsWith("agent.json") ? 404 : 401, "text/plain", "no", challenge),
    null,
  );
  const errorWith = async (...flags) => {
    const { code, stdout } = await lens("card", "get", "-a", agent.url, "-o", "json", flags);
    assert.equal(code, 4);
    return JSON.parse(stdout).error;
  };
  assert.match((await errorWith()).message, /Bearer realm="agents"/);
  assert.equal((await errorWith()).code, "A2ACLI_ERR_CREDENTIALS_MISSING");
  assert.equal((await errorWith("--bearer", "wrong-token")).code, "A2ACLI_ERR_AUTH_FAILED");
});

test("a redirect to a login page is called one", async (t) => {
  const page = "<html><title>Sign in</title></html>";
  const agent = await scriptedAgent(
    t,
    (call) =>
      call.request.url === "/login"
        ? call.send(200, "text/html", page)
        : call.send(302, "text/plain", "", { location: "/login" }),
    null,
  );
  const { code, stderr } = await getCard(agent.url);
  assert.equal(code, 4);
  assert.match(stderr, /Tried: .*\(HTTP 302 to \/login\).*Error: A login page.*titled “Sign in”/s);
});

test("a redirect loop ends", async (t) => {
  const agent = await scriptedAgent(
    t,
    (call) => call.send(307, "text/plain", "", { location: `${call.request.url}x` }),
    null,
  );
  assert.equal((await getCard(agent.url)).code, 1);
  assert.equal(agent.calls.length, 12);
});

test("TLS against a plain port, and a certificate that is not trusted, are told apart", async (t) => {
  const plain = await scriptedAgent(t, completed);
  const { shown } = await getCard(plain.url.replace("http", "https"));
  assert.deepEqual(shown.problems[0].fixes, [{ kind: "address", address: `${plain.url}/` }]);

  const { code, stderr } = await getCard(await serve(t, createTlsServer(makeCertificates().server)));
  assert.equal(code, 3);
  assert.match(stderr, /Could not trust/);
});

test("a gRPC port is recognised, and can be called with no card in the version that it speaks", async (t) => {
  const agent = await during(t, startReferenceAgent("python-0.3"));
  const address = `127.0.0.1:${agent.port + 1}`;
  assert.deepEqual((await getCard(address)).shown.problems[0].fixes[0], { kind: "withoutCard", binding: "grpc" });
  const { code, shown } = await recorded("send", "--endpoint", address, "--transport", "grpc", "--text", "echo hi");
  assert.deepEqual(
    [code, shown.exchanges.map(({ version }) => version), shown.tasks[0].state],
    [0, ["1.0", "0.3"], "completed"],
  );

  const file = scratchFile("dot.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff]));
  for (const binding of ["rest", "grpc"]) {
    assert.match((await hello(agent.url, "--transport", binding, "--file", file)).stderr, /^Try: --double-base64$/m);
  }
});

test("a binding that is asked for is refused, never swapped", async (t) => {
  const agent = await scriptedAgent(t, completed);
  const { code, stderr } = await hello(agent.url, "--transport", "grpc");
  assert.deepEqual([code, agent.calls], [1, []]);
  assert.match(stderr, /does not offer gRPC/);
});
