// Reading a recording, sharing one between processes, and refusing a file that is none.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { startLoadAgent } from "../support/agents.mjs";
import { projectRoot } from "../support/binaries.mjs";
import { json, jsonLines, lens, newRecording, recorded, scratch, scratchFile, texts } from "../support/cli.mjs";

const load = await startLoadAgent("0.3");
after(load.stop);

test("show --at gives what was known then", async () => {
  const { file, shown } = await recorded("send", "-a", load.url, "--text", "chunks 3", "--stream");
  const { position, tasks } = await json("show", file, "--at", String(shown.position - 3));
  assert.deepEqual([position, tasks[0].state], [shown.position - 3, "working"]);
  assert.deepEqual(texts(tasks[0].artifacts[0].parts), ["chunk 0000001 lorem chunk 0000002 lorem "]);
  assert.equal((await lens("show", file, "--at", "999")).code, 2);
});

test("several processes append to one recording, which ends as one file", async () => {
  const file = newRecording();
  const send = () => jsonLines("send", "-a", load.url, "--text", "paced 100 500", "--stream", "--record", file);
  await Promise.all([send(), send(), send(), send()]);
  const { tasks, agents, findings } = await json("show", file);
  assert.deepEqual(
    tasks.map((task) => [task.state, task.artifacts[0].parts[0].text.length]),
    Array(4).fill(["completed", 2004]),
  );
  assert.deepEqual([agents.length, findings], [1, []]);
  assert.deepEqual(
    readdirSync(scratch).filter((name) => name.startsWith(basename(file))),
    [basename(file)],
  );
});

test("a recording of format version 1 opens whole, and is not changed by it", async () => {
  const original = readFileSync(join(projectRoot, "tests/fixtures/format-1.a2alens"));
  const file = scratchFile("format-1.a2alens", original);
  const { tasks, messages, problems } = await json("show", file);
  assert.deepEqual(tasks[0].states, ["submitted", "working", "input-required", "working", "completed"]);
  assert.deepEqual(
    tasks[0].artifacts[0].parts.map(({ filename }) => filename),
    [undefined, "chart.png", "report.pdf", undefined, "sales.csv"],
  );
  assert.deepEqual([messages.length, problems.map(({ kind }) => kind)], [4, ["refused"]]);
  assert.deepEqual(readFileSync(file), original);
});

test("a foreign, newer or damaged file is refused by name and left untouched", async () => {
  const good = readFileSync((await recorded("send", "-a", load.url, "--text", "chunks 500", "--stream")).file);
  const newer = Buffer.from(good);
  newer.writeUInt32BE(2, 60);
  for (const [content, cause] of [
    ["just some notes, and no recording", /not an A2A Lens recording/],
    [newer, /format version 2/],
    [good.subarray(0, good.length / 2), /damaged/],
  ]) {
    const file = scratchFile("odd.a2alens", content);
    for (const command of [
      ["show", file],
      ["send", "-a", load.url, "--text", "hello", "--record", file],
    ]) {
      const { code, stderr } = await lens(command);
      assert.equal(code, 1);
      assert.match(stderr, new RegExp(`odd\\.a2alens: .*${cause.source}`));
      assert.deepEqual(readFileSync(file), Buffer.from(content));
    }
  }
});
