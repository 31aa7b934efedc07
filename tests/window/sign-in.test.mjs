// Signing in from the window, with a real provider, real TLS and a real keychain.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { stubBrowser } from "../support/browser.mjs";
import { makeCertificates } from "../support/certificates.mjs";
import { NO_KEYCHAIN, startKeychain } from "../support/keychain.mjs";
import { demands, startProtectedAgent } from "../support/protected-agent.mjs";
import { APP, playUser, SCOPE, SERVICE, startProvider } from "../support/provider.mjs";
import { IDS, legacyCard, scriptedAgent, status, task } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { waitFor } from "../support/wait.mjs";
import { button, labelled } from "../support/window.mjs";
import { echo, enterAddress, pickFile, row, send, windowFor } from "../support/workbench.mjs";
import { choose, DIALOG, gone, lastRequest, PANE, SUBMIT, submitDialog } from "./controls.mjs";

const CANARY = {
  key: "canary-key-51c9e0",
  header: "canary-header-b27a44",
  password: "canary-password-09fd3e",
  token: "canary-token-e6a812",
};
const NOTICE = ".notice-success";

const field = (label) => `${DIALOG} ${labelled(label)}`;
const property = async (app, target, name) => app.run((element, name) => element[name], await app.find(target), name);

async function visit(app, url) {
  await enterAddress(app, url);
  await app.waitFor(
    "the connection",
    () => !document.querySelector(".address-field").textContent.includes("connecting"),
  );
}

/** The home holds the webview's folders too. Its local storage is in UTF-16. */
async function assertInNoFile(app, secrets) {
  const entries = await readdir(app.home, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  assert.ok(paths.some((path) => path.endsWith(".a2alens")) && paths.some((path) => path.includes("/webview/")));
  for (const path of paths) {
    const bytes = await readFile(path).catch((error) =>
      error.code === "ENOENT" ? Buffer.of() : Promise.reject(error),
    );
    const found = secrets.filter((secret) => bytes.includes(secret) || bytes.includes(secret, "utf16le"));
    assert.deepEqual(found, [], path);
  }
}

test("signing in with no keychain", async (t) => {
  const browser = stubBrowser();
  const [agent, provider] = await Promise.all([during(t, startReferenceAgent("js-1.0")), during(t, startProvider())]);
  const app = await windowFor(t, { env: { ...NO_KEYCHAIN, ...browser.env } });
  const guard = (demand, options) => during(t, startProtectedAgent(agent, demand, options));
  const tls = makeCertificates();
  const withPassword = await guard(demands.basic("ada", CANARY.password));

  await t.test("a protected card asks for sign-in, and a wrong password keeps the form open", async () => {
    await visit(app, withPassword.url);
    await app.waitForText(`${PANE} [role="alert"]`, "HTTP 401");
    await app.click(button("Sign in…"));
    await app.waitForText(DIALOG, "Secrets stay in memory only");
    assert.deepEqual(await app.findAll(field("Remember in the keychain")), []);
    await choose(app, "Method", "Basic: name and password");
    assert.equal(await property(app, field("Password"), "type"), "password");
    await app.fill(field("User name"), "ada");
    await app.fill(field("Password"), "not-the-password");
    await app.click(SUBMIT);
    await app.waitForText(`${DIALOG} [role="alert"]`, "HTTP 401");
    await submitDialog(app, { Password: CANARY.password });
    await app.waitForText(NOTICE, "in memory until A2A Lens closes");
    await app.waitForText(`${PANE} h1`, "Protected agent");
  });

  await t.test("a refused message is sent again with the card's API key and a header of the user's", async () => {
    const guarded = await guard(demands.apiKey("header", "X-Team-Key", CANARY.key), { openCard: true });
    await visit(app, guarded.url);
    await send(app, "echo second time");
    await app.click(`${row("problem")} .fixes button`);
    assert.equal(await property(app, field("Key name"), "value"), "X-Team-Key");
    await app.fill(field("Key"), CANARY.key);
    await app.click(button("Add a method"));
    await app.click(button("API key or custom header"));
    await app.fill(`${DIALOG} fieldset + fieldset ${labelled("Key name")}`, "X-Extra");
    await app.fill(`${DIALOG} fieldset + fieldset ${labelled("Key")}`, CANARY.header);
    await submitDialog(app, {});
    await app.click(button("Send again"));
    await app.waitForText(row("artifact"), "second time");
    assert.equal(guarded.requests.at(-1).headers["x-extra"], CANARY.header);
    assert.match(await lastRequest(app, "Headers", "Fingerprints"), /Fingerprints.*x-team-key: \w+/);
  });

  await t.test("a secret that is left alone is kept, and signing out forgets it", async () => {
    await app.click(button("Signed in"));
    assert.doesNotMatch(await property(app, field("Key"), "value"), /canary/);
    await submitDialog(app, {});
    await echo(app, "still signed in");
    await app.click(button("Signed in"));
    await app.click(button("Sign out"));
    await gone(app, labelled("Signed in"));
    await send(app, "echo signed out");
    await app.find(button("Send again"));
  });

  await t.test("the form follows the card's alternatives, in old dialects too", async (t) => {
    const securitySchemes = {
      key: { type: "apiKey", in: "query", name: "k" },
      login: { type: "http", scheme: "basic" },
      service: {
        type: "oauth2",
        flows: { clientCredentials: { tokenUrl: provider.tokenUrl, scopes: { [SCOPE]: "", admin: "" } } },
      },
    };
    const security = [{ key: [], login: [] }, { service: [SCOPE] }];
    const old = await scriptedAgent(
      t,
      ({ json }) => json({}, 404),
      (url) => legacyCard(url, { securitySchemes, security }),
    );
    await visit(app, old.url);
    await app.click(button("Sign in…"));
    await app.find(field("Key"));
    assert.deepEqual(await app.texts(`${DIALOG} fieldset strong`), ["key", "login"]);
    await choose(app, "Sign in with", `service (${SCOPE})`);
    assert.equal(await property(app, field("Scopes"), "value"), SCOPE);
    await app.waitForText(DIALOG, `will be sent to ${new URL(provider.url).host}. The card chose this host`);
    await submitDialog(app, { "Client ID": SERVICE.id, "Client secret": SERVICE.secret });
    assert.deepEqual(provider.grants, ["client_credentials"]);

    const first = {
      protocolVersion: undefined,
      preferredTransport: undefined,
      authentication: { schemes: ["apiKey"] },
    };
    const oldest = await scriptedAgent(
      t,
      ({ json }) => json({}, 404),
      (url) => legacyCard(url, first),
    );
    await visit(app, oldest.url);
    await app.click(button("Sign in…"));
    assert.equal(await property(app, field("Key name"), "value"), "X-API-Key");
    await app.click(button("Close"));
  });

  await t.test("the authorization code flow can be cancelled, and tried again", async () => {
    await visit(app, (await guard(demands.oauth(provider, "authorizationCode"), { openCard: true })).url);
    await app.click(button("Sign in…"));
    await app.fill(field("Client ID"), APP.id);
    await app.click(SUBMIT);
    await app.waitForText(DIALOG, "Finish in your browser");
    const abandoned = new URL(await browser.nextUrl());
    await app.click('//*[@role="dialog"]//button[.="Cancel"]');
    const callback = abandoned.searchParams.get("redirect_uri");
    await waitFor("the callback to close", () =>
      fetch(new URL("/", callback)).then(
        () => false,
        () => true,
      ),
    );
    assert.equal(await property(app, field("Client ID"), "value"), APP.id);
    await app.click(SUBMIT);
    await playUser(await browser.nextUrl());
    await gone(app, DIALOG);
    await echo(app, "by the browser");
    assert.equal(provider.grants.at(-1), "authorization_code");
  });

  await t.test("the device flow shows its code, with an issuer and no card", async () => {
    await visit(app, (await guard(demands.openId(provider))).url);
    await app.click(button("Sign in…"));
    await choose(app, "Method", "OAuth with a device code");
    await app.fill(field("Issuer"), provider.url);
    await app.fill(field("Client ID"), APP.id);
    await app.fill(field("Scopes"), SCOPE);
    await app.click(SUBMIT);
    const url = await browser.nextUrl();
    await app.waitForText(".sign-in-code", new URL(url).searchParams.get("user_code"));
    await playUser(url);
    await gone(app, DIALOG);
    await app.waitForText(`${PANE} h1`, "Protected agent");
    assert.equal(provider.grants.at(-1), "device_code");
  });

  await t.test("a task that needs authorization goes on, after sign-in or without", async (t) => {
    const message = { ...IDS, role: "ROLE_AGENT", parts: [{ text: "I need your calendar." }] };
    const asking = await scriptedAgent(t, ({ request, stream }) => {
      if (request.headers.authorization === `Bearer ${CANARY.token}`) {
        return stream({ task: task("WORKING", "Booked.") }, status("COMPLETED"));
      }
      const asks = { state: "TASK_STATE_AUTH_REQUIRED", message: { ...message, messageId: `m${asking.calls.length}` } };
      stream({ task: task("WORKING") }, { statusUpdate: { ...IDS, status: asks } });
    });
    await visit(app, asking.url);
    await send(app, "Book a room");
    await app.waitForText(row("message"), "I need your calendar.");
    await app.click(button("Continue"));
    await app.find('//*[@data-row="message"][contains(., "I have authorized it")]/following::button[.="Continue"]');
    await app.waitFor("one offer", () => document.querySelectorAll(".auth-required").length === 1);
    await app.click(button("Sign in and continue"));
    await app.waitForText(DIALOG, "I need your calendar.");
    await submitDialog(app, { Token: CANARY.token });
    await app.waitForText(row("artifact"), "Booked.");
    await gone(app, ".auth-required");
    assert.deepEqual(
      asking.calls.map(({ params: { message } }) => [message.taskId, message.parts[0].text]),
      [
        [undefined, "Book a room"],
        [IDS.taskId, "I have authorized it. Please continue."],
        [IDS.taskId, "I have signed in. Please continue."],
      ],
    );
  });

  await t.test("mutual TLS needs the authority, and then the client's certificate", async () => {
    const guarded = await guard(demands.certificate(), { tls });
    await visit(app, guarded.url);
    await app.click(button("Certificates…"));
    await app.click(button("Choose a file: Private CA"));
    await pickFile(app, tls.authority.certFile);
    await waitFor(
      "the path",
      async () => (await property(app, field("Private CA"), "value")) === tls.authority.certFile,
    );
    await submitDialog(app, {});
    assert.deepEqual(guarded.requests, []);
    await app.click(button("Certificates…"));
    await submitDialog(app, { "Client certificate": tls.client.certFile, "Client key": tls.client.keyFile });
    await echo(app, "mutually");
    await lastRequest(app, "Headers", /client certificate: \w+/);
  });

  await t.test("a card that needs a certificate and a token takes both, the token from a command", async () => {
    const editCard = (card) => ({
      ...card,
      securitySchemes: { ...card.securitySchemes, tls: demands.certificate().scheme },
      securityRequirements: [{ schemes: { main: { list: [] }, tls: { list: [] } } }],
    });
    await visit(app, (await guard(demands.bearer(CANARY.token), { tls, openCard: true, editCard })).url);
    await choose(app, "Interface", "Certificates…");
    await submitDialog(app, { "Private CA": tls.authority.certFile });
    await app.click(button("Sign in…"));
    await choose(app, "Method", "Token from a command");
    await submitDialog(app, {
      Command: `echo ${CANARY.token}`,
      "Client certificate": tls.client.certFile,
      "Client key": tls.client.keyFile,
    });
    await echo(app, "with both");
    await lastRequest(app, "Headers", /Fingerprints(?=.*authorization: \w+)(?=.*client certificate: \w+)/);
  });

  await t.test("skipping verification is shown for as long as it is on", async () => {
    await visit(app, (await guard(demands.nothing(), { tls })).url);
    await app.click(button("Certificates…"));
    await app.click(field("Skip verification"));
    await submitDialog(app, {});
    await app.waitForText(`${PANE} h1`, "Protected agent");
    await app.waitForText('.sidebar-agent:has([aria-current="true"])', "TLS not verified");
    await app.click(button("TLS not verified"));
    await app.click(field("Skip verification"));
    await submitDialog(app, {});
    await app.find(`${PANE} .fixes`);
    await gone(app, ".address-field .pill");
    await gone(app, ".sidebar-insecure");
  });

  await t.test("no file holds a secret, and after a restart they are gone", async () => {
    const encoded = btoa(`ada:${CANARY.password}`);
    const keyLine = tls.client.key.split("\n")[2];
    await assertInNoFile(app, [...Object.values(CANARY), encoded, keyLine, SERVICE.secret, ...provider.tokens]);
    await app.restart([withPassword.url]);
    await app.waitForText(`${PANE} [role="alert"]`, "HTTP 401");
    await app.click(button("Sign in…"));
    await app.waitForText(DIALOG, "This system has no keychain");
    assert.deepEqual(await app.findAll(button("Sign out")), []);
  });
});

test("a keychain keeps secrets over a restart, until the user signs out", async (t) => {
  const [agent, keychain] = await Promise.all([during(t, startReferenceAgent("js-1.0")), startKeychain()]);
  const guarded = await during(t, startProtectedAgent(agent, demands.bearer(CANARY.token)));
  const app = await windowFor(t, { args: [guarded.url], env: keychain.env });
  // After the window, which would not outlive its session bus.
  t.after(keychain.stop);
  await app.click(button("Sign in…"));
  assert.equal(await property(app, field("Remember in the keychain"), "checked"), true);
  await submitDialog(app, { Token: CANARY.token });
  await app.waitForText(NOTICE, "in the keychain");

  await app.restart([guarded.url]);
  await app.waitForText(`${PANE} h1`, "Protected agent");
  await echo(app, "remembered");
  await assertInNoFile(app, [CANARY.token]);
  await app.click(button("Signed in"));
  await app.waitForText(DIALOG, "Secrets are in the keychain");
  await app.click(button("Sign out"));
  await app.waitForText(NOTICE, "Signed out");

  await app.restart([guarded.url]);
  await app.waitForText(`${PANE} [role="alert"]`, "HTTP 401");
});
