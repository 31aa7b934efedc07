// Every secret here has the word "canary" in it, or is listed as `more`. None may be in anything that is written or printed.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, describe, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { BINDINGS, startReferenceAgent } from "../support/agents.mjs";
import { startTap } from "../support/capture.mjs";
import { makeCertificates } from "../support/certificates.mjs";
import { home, json, lens, recorded, scratchFolder, startLens } from "../support/cli.mjs";
import { harFile } from "../support/har.mjs";
import { freePort } from "../support/processes.mjs";
import { demands } from "../support/protected-agent.mjs";
import { SCOPE, startProvider } from "../support/provider.mjs";
import {
  CARD_PATH,
  card,
  chunk,
  envelope,
  scriptedAgent,
  sendRequest,
  status,
  task,
} from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";
import { AS_SERVICE, guards } from "./sign-in/guards.mjs";

const agent = await startReferenceAgent("js-1.0");
after(agent.stop);
const guard = guards(agent);

const EXPORTS = { html: ["--with-frames", "--with-notes"], har: [], mermaid: [], otlp: [] };
const base64 = (text) => Buffer.from(text).toString("base64");

/** In a folder of its own, so that whatever appears beside it is searched too. */
const loneRecording = () => join(scratchFolder("lone"), "chat.a2alens");

/** The bytes, and all that is packed in them as base64 or gzip, as text. */
function unpacked(bytes, depth = 2) {
  const text = (bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipOrKeep(bytes) : bytes).toString("latin1");
  const runs = depth ? (text.match(/[A-Za-z0-9+/]{16,}/g) ?? []) : [];
  return [text, ...runs.map((run) => unpacked(Buffer.from(run, "base64"), depth - 1))].join("\n");
}

function gunzipOrKeep(bytes) {
  try {
    return gunzipSync(bytes);
  } catch {
    return bytes;
  }
}

const filesIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());

/** Of a page, only the elements that hold the recording are unpacked: the rest is megabytes of our own script. */
function contentOf(path) {
  const bytes = readFileSync(path);
  if (!path.endsWith(".html")) return unpacked(bytes);
  const held = [...String(bytes).matchAll(/<script type="application\/octet-stream"[^>]*>([^<]*)/g)];
  return [String(bytes), ...held.map(([, packed]) => unpacked(Buffer.from(packed, "base64")))].join("\n");
}

function assertClean(where, text, more = []) {
  for (const secret of ["canary", ...more]) {
    const at = text.indexOf(secret);
    assert.ok(at < 0, `${where} has a secret: ${JSON.stringify(text.slice(Math.max(0, at - 80), at + 60))}`);
  }
}

/** `kept` is something harmless that was said, and shows that the search can see into the recording and its exports. */
async function assertNowhere(file, results, { kept = "Tulip", more } = {}) {
  const readings = [await lens("show", file), await lens("show", file, "-o", "json"), await lens("check", file)];
  for (const [format, flags] of Object.entries(EXPORTS)) {
    const result = await lens("export", file, "--format", format, flags, "--out", `${file}.${format}`);
    assert.equal(result.code, 0, result.stderr);
    readings.push(result);
  }
  const written = new Map([...filesIn(dirname(file)), ...filesIn(home)].map((path) => [path, contentOf(path)]));
  for (const [path, content] of written) assertClean(path, content, more);
  // After a kill, the -wal file is part of the recording.
  for (const paths of [[file, `${file}-wal`], [`${file}.html`], [`${file}.har`]]) {
    assert.ok(
      paths.some((path) => written.get(path)?.includes(kept)),
      `${paths[0]} lacks ${kept}`,
    );
  }
  for (const { stdout, stderr } of [...results, ...readings]) assertClean("The output", stdout + stderr, more);
}

/** Says back all that a request carried, a password decoded too. */
function echoOf({ request: { url, headers } }) {
  const password = Buffer.from(headers.authorization?.match(/^Basic (.+)/)?.[1] ?? "", "base64");
  return `Tulip ${url} ${Object.values(headers).join(" ")} ${password}`;
}

/** Echoes in a header, and in text, an A2A error or a 401, as the message asks. */
function echo(call) {
  const said = echoOf(call);
  call.response.setHeader("x-seen", said).setHeader("set-cookie", "session=canary-session; HttpOnly");
  if (call.body.includes("an error")) return call.error(-32602, said);
  if (call.body.includes("a refusal")) return call.send(401, "text/plain", said, { "www-authenticate": said });
  if (call.method === "SendStreamingMessage")
    return call.stream({ task: task("WORKING") }, chunk(said), status("COMPLETED"));
  return call.result({ task: { ...task("COMPLETED", said), metadata: { said } } });
}

const keyIn = (location) => (origin) =>
  card(`${origin}/`, { securitySchemes: { main: { apiKeySecurityScheme: { location, name: "team" } } } });

async function sendEveryWay(address, flags, file) {
  const results = [];
  for (const words of [["text"], ["text", "--stream", "-o", "json"], ["an error"], ["a refusal"]]) {
    results.push(await lens("send", "-a", address, flags, "--record", file, "--text", words));
  }
  assert.deepEqual(
    results.map(({ code }) => code),
    [0, 0, 1, 4],
  );
  return results;
}

describe("a credential that the agent echoes", { concurrency: 2 }, () => {
  const WAYS = {
    "a bearer token": { flags: ["--bearer", "canary/bearer+1="] },
    "a password": { flags: ["--basic", "ada:canary-password"], more: [base64("ada:canary-password")] },
    "an API key in a header": { flags: ["--api-key", 'canary "key" \\1'], cardAt: keyIn("header") },
    "an API key in the query": { flags: ["--api-key", "canary key/+&1"], cardAt: keyIn("query") },
    "an API key in a cookie": { flags: ["--api-key", "canary-cookie"], cardAt: keyIn("cookie") },
    "custom headers": {
      flags: ["--secret-header", "X-Team:canary-team", "--svc-param", "X-Auth-Token:canary-param"],
    },
    "a header that looks random": { flags: ["--svc-param", "X-Pass:canary0f3a9c71b2e8"] },
    "a command's token": { flags: ["--token-command", "echo canary-command"] },
    "a password and a key in the address": {
      address: (url) => `${url.replace("//", "//ada:canary%40password@")}/?api_key=canary%2fquery`,
      more: [base64("ada:canary@password")],
    },
  };
  for (const [name, { flags = [], cardAt, address = (url) => url, more }] of Object.entries(WAYS)) {
    test(`${name} reaches the agent, and nothing else`, async (t) => {
      const [mirror, file] = [await scriptedAgent(t, echo, cardAt), loneRecording()];
      const results = await sendEveryWay(address(mirror.url), flags, file);
      assert.ok(mirror.calls.every((call) => echoOf(call).includes("canary")));
      await assertNowhere(file, results, { more });
    });
  }

  test("OAuth's secret and tokens reach the provider and the agent, and nothing else", async (t) => {
    const [provider, mirror, file] = [await startProvider(), await scriptedAgent(t, echo), loneRecording()];
    t.after(provider.stop);
    const results = await sendEveryWay(mirror.url, [...AS_SERVICE, "--issuer", provider.url, "--scope", SCOPE], file);
    assert.ok(echoOf(mirror.calls[0]).includes(provider.tokens[0]));
    await assertNowhere(file, results, { more: provider.tokens });
  });

  test("a provider that echoes the client's secret in its error does not get it printed", async (t) => {
    const provider = await scriptedAgent(t, (call) =>
      call.json({ error: "invalid_request", error_description: echoOf(call) }, 400),
    );
    const { stdout, stderr } = await lens(
      "send",
      "-a",
      agent.url,
      "--text",
      "Tulip",
      AS_SERVICE,
      "--token-url",
      provider.url,
    );
    assert.match(stderr, /invalid_request/);
    assertClean("The output", stdout + stderr);
  });

  test("a token is masked on every binding, and a client's key is never written", async (t) => {
    const [tls, file, results] = [makeCertificates(), loneRecording(), []];
    const { url } = await guard(t, { ...demands.bearer("canary-bearer"), needsCertificate: true }, { tls });
    const flags = ["--cacert", tls.authority.certFile, "--cert", tls.client.certFile, "--cert-key", tls.client.keyFile];
    for (const binding of Object.keys(BINDINGS)) {
      const message = ["--text", "echo Tulip canary-bearer", "--transport", binding, "--stream"];
      results.push(await lens("send", "-a", url, message, "--bearer", "canary-bearer", flags, "--record", file));
      assert.match(results.at(-1).stdout, /Tulip \*{13}/);
    }
    await assertNowhere(file, results, { more: [tls.client.key.split("\n")[1]] });
  });
});

describe("other positions", { concurrency: 2 }, () => {
  test("SQLite's side files hold none while a call is open, nor after a kill", async (t) => {
    const mirror = await scriptedAgent(t, (call) => call.begin({ task: task("WORKING") }, chunk(echoOf(call))));
    const file = loneRecording();
    const run = startLens(
      "send",
      "-a",
      mirror.url,
      "--text",
      "Hi",
      "--stream",
      "--bearer",
      "canary-bearer",
      "--record",
      file,
    );
    await waitFor("the echo", () => run.printed().includes("Tulip"));
    assert.match(contentOf(`${file}-wal`), /Tulip/);
    for (const path of filesIn(dirname(file))) assertClean(path, contentOf(path));
    run.child.kill("SIGKILL");
    await assertNowhere(file, [await run.done]);
  });

  test("an address that cannot be reached or read is reported without its secrets", async (t) => {
    const lost = await scriptedAgent(t, (call) => call.send(404, "text/plain", echoOf(call)), null);
    const [file, results] = [loneRecording(), []];
    for (const host of [new URL(lost.url).host, `127.0.0.1:${await freePort()}`, "127.0.0.1:99999", "[nonsense"]) {
      const address = `http://ada:canary-password@${host}/?token=canary-query`;
      results.push(await lens("card", "get", "-a", address, "--record", file));
      results.push(
        await lens("send", "--endpoint", address, "--transport", "jsonrpc", "--text", "Hi", "--record", file),
      );
    }
    assert.ok(results.every(({ code }) => code !== 0));
    await assertNowhere(file, results);
  });

  for (const binding of Object.keys(BINDINGS)) {
    test(`a webhook's token and credentials on ${binding}`, async () => {
      const file = loneRecording();
      const flags = ["-a", agent.url, "--transport", binding, "--record", file];
      const { id } = (await json("send", flags, "--text", "echo Tulip")).task;
      const secrets = ["--token", "canary-push", "--auth-scheme", "Bearer", "--auth-credentials", "canary-credentials"];
      const created = await lens(
        "task",
        "push-config",
        "create",
        id,
        "--url",
        `${agent.url}/hook?token=canary-hook`,
        secrets,
        flags,
      );
      // Another process, which learns them only from the answer.
      const listed = await lens("task", "push-config", "list", id, flags, "-o", "json");
      assert.deepEqual([created.code, listed.code], [0, 0], created.stderr + listed.stderr);
      await assertNowhere(file, [created, listed]);
    });
  }

  test("the push receiver's own token and path", async (t) => {
    const more = [];
    const pusher = await scriptedAgent(
      t,
      async (call) => {
        const config = call.params.configuration?.taskPushNotificationConfig;
        if (!config) return call.result(task("COMPLETED", "Tulip"));
        call.result({ task: task("WORKING") });
        const { url, token, authentication } = config;
        more.push(url.split("/").at(-1), ...[token, authentication?.credentials].filter(Boolean));
        const headers = {
          "content-type": "application/json",
          "x-a2a-notification-token": token,
          authorization: `Bearer ${authentication?.credentials}`,
        };
        await fetch(url, {
          method: "POST",
          headers,
          body: JSON.stringify({ task: task("COMPLETED", `Tulip ${more}`) }),
        });
      },
      (origin) => card(`${origin}/`, { capabilities: { pushNotifications: true } }),
    );
    const file = loneRecording();
    const result = await lens("send", "-a", pusher.url, "--text", "Hi", "--push", "--record", file);
    assert.deepEqual([result.code, more.length > 1], [0, true], result.stderr);
    await assertNowhere(file, [result], { more });
  });

  const THEIR_QUERY = "?access_token=canary-query";
  const THEIR_HEADERS = {
    "content-type": "application/json",
    authorization: `Basic ${base64("ada:canary-password")}`,
    cookie: "session=canary-cookie",
    "x-api-key": "canary-key",
    team: "canary-declared",
  };
  const THEIR_BODY = sendRequest("Hi", "SendMessage", {
    configuration: {
      taskPushNotificationConfig: {
        url: "https://caller.example/hook",
        token: "canary-push",
        authentication: { scheme: "Bearer", credentials: "canary-credentials" },
      },
    },
  });

  test("a tapped client's headers, query and push config", async (t) => {
    const tap = await startTap(t, (await scriptedAgent(t, echo, keyIn("header"))).url, loneRecording());
    await (await fetch(tap.url.replace(/\/$/, "") + CARD_PATH)).text();
    const answer = await fetch(new URL(THEIR_QUERY, tap.url), {
      method: "POST",
      headers: THEIR_HEADERS,
      body: THEIR_BODY,
    });
    assert.match(await answer.text(), /canary-key/);
    await tap.finish();
    await assertNowhere(tap.file, [await tap.done]);
  });

  test("an imported HAR file", async () => {
    const [origin, replyHeaders] = ["https://agent.example", { "set-cookie": "a=canary-set" }];
    const request = { url: `${origin}/${THEIR_QUERY}`, headers: THEIR_HEADERS };
    const har = harFile([
      { method: "GET", url: origin + CARD_PATH, replyHeaders, reply: keyIn("header")(origin) },
      { ...request, sent: THEIR_BODY, replyHeaders, reply: envelope({ task: task("COMPLETED", echoOf({ request })) }) },
    ]);
    const file = loneRecording();
    await assertNowhere(file, [await lens("import", har, "--record", file), await lens("check", har)]);
  });
});

test("secrets reach the agent, and neither the recording nor the output, even when echoed", async (t) => {
  const securitySchemes = { key: { apiKeySecurityScheme: { location: "query", name: "k" } } };
  const answer = (call) => {
    const heard = JSON.stringify([call.request.url, call.request.headers, call.params]);
    call.response.setHeader("set-cookie", "session=canary-cookie; Path=/");
    call.result(call.method === "SendMessage" ? { task: task("COMPLETED", heard) } : call.params);
  };
  const mirror = await scriptedAgent(t, answer, (url) => card(url, { securitySchemes }));
  const secrets = [
    "--bearer",
    "canary-bearer",
    "--api-key",
    "canary+key/1",
    "--svc-param",
    "X-Auth-Token:canary-header",
  ];
  const runs = [
    await recorded("send", "-a", `${mirror.url}/?code=canary-query`, "--text", "hi", secrets),
    await recorded("send", "-a", mirror.url.replace("//", "//ada:canary-password@"), "--text", "hi"),
    await recorded(
      "task",
      "push-config",
      "create",
      "t1",
      "-a",
      mirror.url,
      "--url",
      mirror.url,
      "--token",
      "canary-push",
    ),
  ];
  const [{ request: first }, { request: second }] = mirror.calls;
  assert.deepEqual(
    [first.url, first.headers.authorization, first.headers["x-auth-token"]],
    ["/?code=canary-query&k=canary%2Bkey%2F1", "Bearer canary-bearer", "canary-header"],
  );
  assert.equal(second.headers.authorization, `Basic ${btoa("ada:canary-password")}`);
  for (const { code, stdout, stderr, file } of runs) {
    assert.equal(code, 0, stderr);
    assert.doesNotMatch(
      stdout + stderr + readFileSync(file, "latin1"),
      new RegExp(`canary|${btoa("ada:canary-password")}`),
    );
  }
});
