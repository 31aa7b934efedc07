// The Card tab says what a signature proves, and no more.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { CARD_PATH, scriptedAgent } from "../support/scripted-agent.mjs";
import { button, labelled } from "../support/window.mjs";
import { enterAddress, windowWithAgent } from "../support/workbench.mjs";
import { DIALOG, submitDialog } from "./controls.mjs";

const FACT = "dd:has([data-signature])";
const statusIs = (status) => `[data-signature="${status}"]`;

test("a card's signature", async (t) => {
  const { app, agent } = await windowWithAgent(t, startReferenceAgent("python-1.0"));
  const served = async (path) => (await fetch(agent.url + path, { headers: { "a2a-version": "1.0" } })).json();
  const [signed, keys] = await Promise.all([served(CARD_PATH), served("/.well-known/jwks.json")]);

  async function showCopy(t, changes) {
    const copy = await scriptedAgent(
      t,
      ({ json }) => json({}, 404),
      () => ({ ...signed, ...changes }),
    );
    await enterAddress(app, copy.url);
    return copy;
  }

  async function verifiesAs(status) {
    await app.find(statusIs("not-checked"));
    await app.click(button("Verify"));
    await app.find(statusIs(status));
    const looksVerified = (await app.findAll(`${FACT} [data-tone="green"]`)).length > 0;
    assert.equal(looksVerified, status === "valid");
    return (await app.texts(FACT))[0];
  }

  await t.test("is valid with the card's own key, which does not show who published it", async () => {
    const shown = await verifiesAs("valid");
    assert.match(shown, /Form that verified: the \w+/);
    assert.ok(shown.includes(`Key reference-key from ${agent.url}/.well-known/jwks.json`));
    assert.match(shown, /does not show who published the card/);
    await app.click(button("Signed bytes"));
    const bytes = JSON.parse(await app.waitForText(`${DIALOG} pre`, signed.name));
    assert.deepEqual([bytes.description, bytes.signatures], [signed.description, undefined]);
    await app.click(labelled("Close"));
  });

  await t.test("is valid with a key from the user's file", async () => {
    const file = join(app.home, "trusted.json");
    await writeFile(file, JSON.stringify(keys));
    await app.click(button("Use another key…"));
    await submitDialog(app, { "Public keys": file });
    assert.doesNotMatch(await app.waitForText(FACT, "trusted.json"), /The card itself named/);
    await app.find(statusIs("valid"));
  });

  await t.test("is invalid once the card is changed", async (t) => {
    await showCopy(t, { description: "Tampered with." });
    await verifiesAs("invalid");
  });

  await t.test("is valid in part when a field is added that the SDK does not sign", async (t) => {
    await showCopy(t, { payTo: "someone else" });
    assert.match(await verifiesAs("valid-in-part"), /does not cover payTo/);
  });

  await t.test("has its key fetched only on request, and may find none", async (t) => {
    const keyless = await scriptedAgent(t, ({ json }) => json({}, 404));
    const header = { alg: "ES256", typ: "JOSE", kid: "lost", jku: `${keyless.url}/keys` };
    const signature = { ...signed.signatures[0], protected: Buffer.from(JSON.stringify(header)).toString("base64url") };
    await showCopy(t, { signatures: [signature] });
    await app.waitForText(FACT, header.jku);
    assert.equal(keyless.calls.length, 0);
    await verifiesAs("key-unavailable");
    assert.equal(keyless.calls.length, 1);
  });

  await t.test("is absent from an unsigned card", async (t) => {
    await showCopy(t, { signatures: undefined });
    await app.find(statusIs("unsigned"));
    assert.deepEqual(await app.findAll(`${FACT} button`), []);
  });
});
