// What an agent, a file or a web page sends stays data. The tap's Host and Origin are in tap.test.mjs.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { sql, startTap } from "../support/capture.mjs";
import { lens, newRecording, recorded, scratchFile, startLens, startListener } from "../support/cli.mjs";
import { card, chunk, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

/** Sets the title and clears the screen, in 7 bits and in 8; then overwrites the line, and forges a field. */
const TRAP = "trap\u001b]0;x\u0007\u001b[2J\u009b2J\u007f\r\nForged: yes";

function assertHarmless({ stdout, stderr }, what) {
  const printed = stdout + stderr;
  assert.match(printed, /trap/, `${what} printed none of the text: ${printed}`);
  assert.doesNotMatch(printed, /(?![\n\t])\p{Cc}|^Forged:/mu, what);
}

const trappedCard = (origin) =>
  card(`${origin}/`, {
    name: TRAP,
    description: TRAP,
    version: TRAP,
    documentationUrl: TRAP,
    provider: { organization: TRAP, url: TRAP },
    supportedInterfaces: [
      { url: `${origin}/`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
      { url: `${origin}/${TRAP}`, protocolBinding: TRAP, protocolVersion: TRAP, tenant: TRAP },
    ],
    capabilities: { streaming: true, pushNotifications: true, extensions: [{ uri: TRAP, description: TRAP }] },
    securitySchemes: { [TRAP]: { httpAuthSecurityScheme: { scheme: TRAP, description: TRAP } } },
    defaultInputModes: [TRAP],
    skills: [{ id: TRAP, name: TRAP, description: TRAP, tags: [TRAP], examples: [TRAP] }],
  });

function trappedTask(extra) {
  const parts = [
    { text: TRAP + extra },
    { data: { [TRAP]: TRAP + extra } },
    { raw: "AA==", filename: TRAP, mediaType: TRAP },
    { url: TRAP },
    { [TRAP]: TRAP },
  ];
  const message = { messageId: TRAP, role: "ROLE_AGENT", parts, metadata: { [TRAP]: TRAP } };
  const artifacts = [{ artifactId: TRAP, name: TRAP, description: TRAP, parts }];
  return { id: TRAP, contextId: TRAP, status: { state: "TASK_STATE_FAILED", message, timestamp: TRAP }, artifacts };
}

const trappedAgent = (t, extra = "") => {
  const [trapped, config] = [trappedTask(extra), { id: TRAP, taskId: TRAP, url: TRAP }];
  const results = {
    SendMessage: { task: trapped },
    ListTasks: { tasks: [trapped], nextPageToken: TRAP },
    ListTaskPushNotificationConfigs: { configs: [config] },
  };
  const answer = (call) => {
    if (call.method === "CancelTask") return call.error(-32002, TRAP);
    if (call.method === "SendStreamingMessage") return call.stream({ task: trapped });
    call.result(results[call.method] ?? trapped);
  };
  return scriptedAgent(t, answer, trappedCard);
};

for (const output of ["text", "json"]) {
  test(`no command lets an agent steer the terminal, with -o ${output}`, async (t) => {
    const [agent, other] = [await trappedAgent(t), await trappedAgent(t, "other")];
    const [file, otherFile] = [newRecording(), newRecording()];
    const registry = scratchFile("registry.json", JSON.stringify([trappedCard(agent.url)]));
    for (const command of [
      ["card", "get", "-a", agent.url],
      ["send", "-a", agent.url, "--text", "x", "--stream", "--record", file],
      ["send", "-a", other.url, "--text", "x", "--poll", "--record", otherFile],
      ["task", "get", "t1", "-a", agent.url],
      ["task", "list", "-a", agent.url],
      ["task", "cancel", "t1", "-a", agent.url],
      ["task", "push-config", "list", "t1", "-a", agent.url],
      ["registry", registry],
      ["show", file],
      ["check", file],
      ["check", "-a", agent.url],
      ["diff", file, otherFile],
    ]) {
      const result = await lens(command, "-o", output);
      await t.test(command.slice(0, 2).join(" ").split(" /")[0], () => assertHarmless(result, command.join(" ")));
    }
  });
}

test("nor does an error page, or a recording that is exported to the terminal", async (t) => {
  const broken = await scriptedAgent(t, (call) => call.send(500, "text/html", TRAP));
  assertHarmless(await lens("send", "-a", broken.url, "--text", "x"), "an error page");
  const { file } = await recorded("send", "-a", (await trappedAgent(t)).url, "--text", "x");
  for (const format of ["mermaid", "har", "otlp"]) {
    await t.test(format, async () =>
      assertHarmless(await lens("export", file, "--format", format, "--out", "-"), format),
    );
  }
});

const tulips = (call) => call.stream({ task: task("WORKING") }, chunk("Tulip"), status("COMPLETED"));
const recordTulips = async (t) =>
  (await recorded("send", "-a", (await scriptedAgent(t, tulips)).url, "--text", "x", "--stream")).file;

test("a crafted recording is read or refused, and neither crashes nor hangs its reader", async (t) => {
  const original = await recordTulips(t);
  const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
  const mask = (start, end) => JSON.stringify([{ place: "bytes", span: { start, end }, fingerprint: "f" }]);
  for (const [name, ...statements] of [
    ["a head that is not JSON", "UPDATE frames SET head = '{' WHERE kind = 'request'"],
    ["an unknown kind", "UPDATE frames SET kind = char(27) || '[2J' WHERE kind = 'event'"],
    ["a mask past the end", `UPDATE frames SET masks = '${mask(5, 1e9)}'`],
    ["a mask that runs backwards", `UPDATE frames SET masks = '${mask(9, 2)}'`],
    ["times at both ends of the range", "UPDATE frames SET time = iif(position % 2, 1, -1) * 9223372036854775807"],
    ["answers with no request", "DELETE FROM frames WHERE kind = 'request'"],
    ["the last position that there is", "UPDATE frames SET position = 4294967295 WHERE position = 5"],
    ["the last exchange that there is", "UPDATE frames SET exchange = 4294967295, source = 4294967295"],
    ["escapes in its title", "INSERT OR REPLACE INTO meta VALUES ('title', char(27) || '[2J')"],
    [
      "an endless view for a table",
      "ALTER TABLE frames RENAME TO real",
      `CREATE VIEW frames AS ${ENDLESS} SELECT real.* FROM n CROSS JOIN real WHERE i < 0`,
    ],
  ]) {
    await t.test(name, async () => {
      const file = newRecording();
      copyFileSync(original, file);
      for (const statement of statements) sql(file, statement);
      for (const command of [
        ["show", file],
        ["export", file, "--format", "html", "--with-frames", "--out", `${file}.html`],
        ["export", file, "--format", "har", "--out", `${file}.har`],
        ["import", file, "--record", newRecording()],
      ]) {
        const { code, stdout, stderr } = await lens(command);
        assert.ok(code === 0 || (code === 1 && stderr.includes(file)), `${command.join(" ")}: ${code} ${stderr}`);
        assert.doesNotMatch(stdout + stderr, /(?!\n)\p{Cc}|panicked/u);
      }
    });
  }
});

/** Resolves to the status, or to null if the connection is dropped. */
function statusOf(url, options) {
  return new Promise((resolve) => {
    const answered = (response) => resolve(response.destroy().statusCode);
    const asking = request(url, { agent: false, ...options }, answered);
    asking.on("connect", answered).on("error", () => resolve(null));
    asking.end();
  });
}

/** The names are only ever header values: each request goes to `url`. */
async function assertRefusesWebPages(url) {
  assert.equal(new URL(url).hostname, "127.0.0.1");
  const foreign = [
    { host: "rebound.example" },
    { host: "127.0.0.1.rebound.example" },
    { origin: "https://page.example" },
    { origin: "null" },
  ];
  const statuses = [];
  for (const headers of [...foreign, {}]) statuses.push(await statusOf(url, { headers }));
  assert.deepEqual(statuses, [...foreign.map(() => 403), 200]);
}

test("the demo and a stand-in answer no web page", async (t) => {
  for (const command of [["demo-server"], ["serve", await recordTulips(t)]]) {
    await assertRefusesWebPages(`${(await startListener(t, command)).url}/.well-known/agent-card.json`);
  }
});

test("the push receiver answers no web page", async (t) => {
  let heard;
  const sent = new Promise((resolve) => {
    heard = resolve;
  });
  const { child } = startLens("send", "-a", (await scriptedAgent(t, heard)).url, "--text", "x", "--push");
  t.after(() => child.kill("SIGKILL"));
  await assertRefusesWebPages(`${(await sent).params.configuration.taskPushNotificationConfig.url}?validationToken=a`);
});

test("the OAuth callback answers no web page, even one that knows the state", async (t) => {
  const provider = await scriptedAgent(t, (call) => call.json({ error: "invalid_grant" }, 400));
  const authorizationCode = { authorizationUrl: `${provider.url}/authorize`, tokenUrl: `${provider.url}/token` };
  const agent = await scriptedAgent(t, tulips, (origin) =>
    card(`${origin}/`, {
      securitySchemes: { main: { oauth2SecurityScheme: { flows: { authorizationCode } } } },
      securityRequirements: [{ schemes: { main: {} } }],
    }),
  );
  const { child } = startLens(
    "send",
    "-a",
    agent.url,
    "--text",
    "x",
    "--oauth",
    "authorization-code",
    "--client-id",
    "a",
  );
  t.after(() => child.kill("SIGKILL"));
  const { searchParams } = new URL(String((await once(child.stderr, "data"))[0]).match(/http\S+/)[0]);
  await assertRefusesWebPages(`${searchParams.get("redirect_uri")}?code=a&state=${searchParams.get("state")}`);
});

test("a tap is no open proxy", async (t) => {
  const answer = (call) => call.json({});
  const [agent, bystander] = [await scriptedAgent(t, answer), await scriptedAgent(t, answer)];
  const tap = await startTap(t, agent.url);
  const { host } = new URL(bystander.url);
  for (const options of [
    { path: `${bystander.url}/absolute` },
    { path: `//${host}/` },
    { path: `/\\${host}/` },
    { path: `@${host}/` },
    { path: `/@${host}/` },
    { path: "/", headers: { host, "x-forwarded-host": host, forwarded: `host="${host}"` } },
    { path: host, method: "CONNECT" },
  ])
    await statusOf(tap.url, options);
  assert.deepEqual([bystander.calls.length, agent.calls[0].request.url], [0, "/absolute"]);
});
