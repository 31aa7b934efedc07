// Nothing that was printed is lost to a kill or a full disk, and a folder that cannot be written to is left as it was.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { cliBinary } from "../support/binaries.mjs";
import {
  answerOf,
  json,
  lens,
  listening,
  newRecording,
  recorded,
  scratch,
  scratchFile,
  scratchFolder,
  startLens,
  startLensAs,
  texts,
} from "../support/cli.mjs";
import { countAloud, counted, heedingPermissions, oneTo, seededRandom, withFullDisk } from "../support/faults.mjs";
import { chunk, scriptedAgent, task } from "../support/scripted-agent.mjs";
import { waitFor } from "../support/wait.mjs";

const TRIALS = 100;
const SEED = Number(process.env.A2A_LENS_TEST_SEED ?? 20_270_104);
const ROOM = 1 << 20;
const PADDING = "padding ".repeat(500);

const sending = (url) => ["send", "-a", url, "--text", "count", "--stream"];
const wordsOf = ({ artifacts }) => counted(artifacts.flatMap(({ parts }) => texts(parts)).join(""));

/** Holds that the recording's last task has the words that were printed, and any after them, with none left out. */
async function assertKept(file, printed, context) {
  const { tasks } = await json("show", file);
  const [kept, seen] = [wordsOf(tasks.at(-1)), counted(printed)];
  assert.ok(seen.length > 0 && kept.length >= seen.length, `${kept.length} of ${seen.length} words, ${context}`);
  assert.deepEqual(kept, oneTo(kept.length), context);
  return tasks;
}

async function killWhileSending(url, file, delay) {
  const { child, printed, done } = startLens(sending(url), "--record", file);
  while (counted(printed()).length === 0) await once(child.stdout, "data");
  await sleep(delay);
  child.kill("SIGKILL");
  const { code, stdout, stderr } = await done;
  assert.equal(code, null, stderr);
  return stdout;
}

test(`what was printed is in the recording after a kill at each of ${TRIALS} random moments`, async (t) => {
  const agent = await scriptedAgent(t, (call) => countAloud(call, 1e6));
  const random = seededRandom(SEED);
  for (const trial of oneTo(TRIALS)) {
    const file = newRecording();
    await assertKept(file, await killWhileSending(agent.url, file, 100 * random()), `trial ${trial}, seed ${SEED}`);
  }
});

for (const [signal, exitCode] of [
  ["SIGINT", 1],
  ["SIGTERM", 1],
  ["SIGKILL", null],
]) {
  test(`what was printed is in the recording after ${signal}`, async (t) => {
    const agent = await scriptedAgent(t, (call) =>
      call.begin({ task: task("WORKING") }, chunk("Tu"), chunk("lip", { append: true })),
    );
    const file = newRecording();
    const running = startLens("send", "-a", agent.url, "--text", "hi", "--stream", "--record", file);
    await waitFor("the text", () => running.printed().includes("Tulip"));
    running.child.kill(signal);
    assert.equal((await running.done).code, exitCode);
    assert.deepEqual([answerOf(await json("show", file)), agent.calls.length], [["working", "Tulip"], 1]);
  });
}

test("a recording whose writer was killed can be added to", async (t) => {
  const endless = await scriptedAgent(t, (call) => countAloud(call, 1e6));
  const brief = await scriptedAgent(t, (call) => countAloud(call, 3));
  const file = newRecording();
  const printed = await killWhileSending(endless.url, file, 20);
  const tasks = await assertKept(file, (await lens(sending(brief.url), "--record", file)).stdout);
  assert.deepEqual(
    tasks.map(({ state }) => state),
    ["working", "completed"],
  );
  assert.ok(wordsOf(tasks[0]).length >= counted(printed).length);
});

test("a full disk stops a send, which says so and has printed only what it kept", async (t) => {
  const agent = await scriptedAgent(t, (call) => countAloud(call, 2000, PADDING));
  const file = newRecording();
  const cramped = withFullDisk(cliBinary, ROOM);
  const { code, stdout, stderr } = await startLensAs(cramped, {}, sending(agent.url), "--record", file).done;
  assert.equal(code, 1);
  assert.match(stderr, /Could not write the recording.*disk has room/s);
  await assertKept(file, stdout);
});

test("a tap on a full disk goes on forwarding, and says where its recording ends", async (t) => {
  const agent = await scriptedAgent(t, (call) => countAloud(call, 500, PADDING));
  const file = newRecording();
  const tapping = ["tap", "--upstream", agent.url, "--record", file, "--port", "0"];
  const tap = await listening(t, startLensAs(withFullDisk(cliBinary, ROOM), {}, tapping));
  for (const call of ["during", "after"]) {
    assert.deepEqual(counted((await lens(sending(tap.url))).stdout), oneTo(500), call);
  }
  tap.child.kill("SIGTERM");
  const { code, stderr } = await tap.done;
  const last = Number(stderr.match(/^Gap: .* after frame (\d+)/m)?.[1]);
  assert.deepEqual([code, (await json("show", file)).position], [1, last], stderr);
});

test("an export that does not fit leaves the file that it would have replaced", async (t) => {
  const agent = await scriptedAgent(t, (call) => countAloud(call, 300, PADDING));
  const { file } = await recorded(sending(agent.url));
  const out = scratchFile("earlier.har", "an earlier export");
  const before = readdirSync(scratch);
  const cramped = withFullDisk(cliBinary, ROOM);
  const { code, stderr } = await startLensAs(cramped, {}, "export", file, "--format", "har", "--out", out).done;
  assert.match(stderr, /Could not write the file.*earlier\.har/s);
  assert.deepEqual([code, readFileSync(out, "utf8"), readdirSync(scratch)], [1, "an earlier export", before]);
});

test("in a read-only folder", async (t) => {
  const agent = await scriptedAgent(t, (call) => countAloud(call, 3));
  const folder = scratchFolder("read-only");
  const file = join(folder, "kept.a2alens");
  const original = (await recorded(sending(agent.url))).file;
  copyFileSync(original, file);
  chmodSync(file, 0o400);
  chmodSync(folder, 0o500);
  t.after(() => chmodSync(folder, 0o700));
  const program = heedingPermissions(cliBinary);
  const run = (...args) => startLensAs(program, { A2A_LENS_HOME: folder }, ...args).done;

  await t.test("a recording opens", async () => {
    const { stdout, stderr } = await run("show", file);
    assert.deepEqual(counted(stdout), [1, 2, 3], stderr);
  });

  for (const name of ["new.a2alens", "kept.a2alens"]) {
    await t.test(`no message is sent that ${name} could not hold`, async () => {
      const { code, stderr } = await run(sending(agent.url), "--record", join(folder, name));
      assert.match(stderr, new RegExp(`${name}.*permissions`, "s"));
      assert.deepEqual([code, agent.calls.length], [1, 1]);
    });
  }

  await t.test("a send needs no folder, and nothing has changed", async () => {
    assert.deepEqual(counted((await run(sending(agent.url))).stdout), [1, 2, 3]);
    assert.deepEqual([readdirSync(folder), readFileSync(file)], [["kept.a2alens"], readFileSync(original)]);
  });
});
