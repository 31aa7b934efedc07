// No listener serves a web page, or calls another host for its caller. The tap's Host and Origin are in tap.test.mjs.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { test } from "node:test";
import { startTap } from "../support/capture.mjs";
import { recorded, startLens, startListener } from "../support/cli.mjs";
import { card, completed, scriptedAgent } from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";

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
  const { file } = await recorded("send", "-a", (await scriptedAgent(t, completed)).url, "--text", "x");
  for (const command of [["demo-server"], ["serve", file]]) {
    await assertRefusesWebPages(`${(await startListener(t, command)).url}/.well-known/agent-card.json`);
  }
});

test("the push receiver answers no web page", async (t) => {
  const agent = await scriptedAgent(t, () => {});
  const { child } = startLens("send", "-a", agent.url, "--text", "x", "--push");
  t.after(() => child.kill("SIGKILL"));
  const { params } = await waitFor("the send", () => agent.calls[0]);
  await assertRefusesWebPages(`${params.configuration.taskPushNotificationConfig.url}?validationToken=a`);
});

test("the OAuth callback answers no web page, even one that knows the state", async (t) => {
  const provider = await scriptedAgent(t, (call) => call.json({ error: "invalid_grant" }, 400));
  const authorizationCode = { authorizationUrl: `${provider.url}/authorize`, tokenUrl: `${provider.url}/token` };
  const agent = await scriptedAgent(t, completed, (origin) =>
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
