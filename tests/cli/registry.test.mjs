// Listing and searching a registry.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { json, scratch, scratchFile } from "../support/cli.mjs";
import { legacyCard, scriptedAgent } from "../support/scripted-agent.mjs";

const skilled = (name, skill, tags) =>
  legacyCard("http://127.0.0.1:9/", { name, skills: [{ id: skill, name: skill, tags }] });
const LISTED = [skilled("Weather", "forecast", ["travel", "Open Data"]), skilled("旅行助理", "booking", ["travel"])];
const names = async (location, search = "") =>
  (await json("registry", location, "--search", search)).agents.map(({ name }) => name);

test("a registry is a URL, a file or a folder", async (t) => {
  const server = await scriptedAgent(t, (call) => call.json({ agents: LISTED.map((card) => ({ card })) }), null);
  mkdirSync(join(scratch, "agents/two/.well-known"), { recursive: true });
  scratchFile("agents/one.json", JSON.stringify(LISTED[0]));
  scratchFile("agents/two/.well-known/agent-card.json", JSON.stringify(LISTED[1]));
  scratchFile("agents/package.json", '{"name": "not-an-agent"}');
  const array = scratchFile("registry.json", `\ufeff${JSON.stringify(LISTED)}`);
  const lines = scratchFile("registry.jsonl", LISTED.map((card) => JSON.stringify(card)).join("\r\n"));
  for (const location of [`${server.url}/registry`, array, lines, join(scratch, "agents")]) {
    assert.deepEqual(await names(location), ["Weather", "旅行助理"]);
  }
  assert.match((await json("registry", join(scratch, "agents"))).skipped.join(), /^package.json: .*not an A2A card/);
});

test("a list of URLs reads the same with any line ending", async () => {
  const urls = ["http://127.0.0.1:9/a", "http://127.0.0.1:9/b"];
  for (const newline of ["\n", "\r\n", "\r"]) {
    assert.deepEqual(await names(scratchFile("urls.txt", ["\ufeff# Ours", ...urls, ""].join(newline))), urls);
  }
});

test("a registry is searched by name, skill and tag", async () => {
  const file = scratchFile("search.json", JSON.stringify(LISTED));
  assert.deepEqual(await names(file, "旅行"), ["旅行助理"]);
  assert.deepEqual(await names(file, "FORECAST travel"), ["Weather"]);
  assert.deepEqual(await names(file, "tag:open-data"), ["Weather"]);
  assert.deepEqual(await names(file, "tag:trav"), []);
});

test("a registry's links are listed and not fetched, and none may be a local file", async (t) => {
  const entries = ["/one/card.json", { name: "Two", url: "/two" }, pathToFileURL(scratchFile("local.json", "{}"))];
  const server = await scriptedAgent(t, (call) => call.json(entries), null);
  const { agents, skipped } = await json("registry", `${server.url}/list`);
  assert.deepEqual(
    agents.map(({ card }) => card),
    [`${server.url}/one/card.json`, `${server.url}/two`],
  );
  assert.deepEqual([skipped.length, server.calls.length], [1, 1]);
});
