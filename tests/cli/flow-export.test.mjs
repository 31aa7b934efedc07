// What is made of a captured chain of agents: one recording from several, its spans and its diagrams.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertChains, CHAIN_NAMES, sendAlong, sql, startChain, startTap } from "../support/capture.mjs";
import { exported, imported, lens, newRecording, operations, scratch, startLensWith } from "../support/cli.mjs";
import { readSpans } from "../support/otlp.mjs";
import { scriptedAgent } from "../support/scripted-agent.mjs";

const agents = await startChain();
after(agents.stop);

/** The client's recording of a chain, and then that of a tap beside each agent. */
async function recordApart(t, command) {
  const [own, taps] = [newRecording(), await Promise.all(agents.map(({ url }) => startTap(t, url)))];
  await sendAlong(taps, command, "--record", own);
  await Promise.all(taps.map((tap) => tap.finish()));
  return [own, ...taps.map(({ file }) => file)];
}

function assertNested(spans) {
  assert.deepEqual(
    spans.map(({ service, parent }) => [service, parent]),
    CHAIN_NAMES.map((name, at) => [name, spans[at - 1]?.id ?? ""]),
  );
  assert.ok(spans.every((span, at) => span.start < span.end && (at === 0 || span.end <= spans[at - 1].end)));
}

test("a call that was seen from both ends appears once, in whatever order the files are given", async (t) => {
  const files = await recordApart(t, "echo one");
  for (const order of [files, files.toReversed()]) {
    const { report, shown } = await imported(order);
    assertChains(shown, ["one"], "trace");
    assert.deepEqual([operations(shown), report.clockShifts], [["send", "send", "send"], []]);
    assert.equal(shown.messages.filter(({ role }) => role === "user").length, 3);
  }
});

for (const skews of [
  [0, -3600, 90, -5],
  [0, 0, -2, 0],
  [7, 0, 0, 0],
]) {
  test(`clocks that are off by ${skews} seconds do not put an effect before its cause`, async (t) => {
    const files = await recordApart(t, "echo one");
    for (const [at, file] of files.entries()) sql(file, `UPDATE frames SET time = time + ${skews[at] * 1e6}`);
    const { report, shown, file } = await imported(files.toReversed());
    assertChains(shown, ["one"], "trace");
    assert.deepEqual(operations(shown), ["send", "send", "send"]);
    assertNested(readSpans(await exported(file, "otlp")));
    assert.deepEqual(
      report.clockShifts.map(({ file }) => file).sort(),
      files.filter((_, at) => skews[at] !== skews[0]).sort(),
    );
    const kept = await imported(files, "--keep-times");
    const earliest = (file) => sql(file, "SELECT min(time) FROM frames")[0][0];
    assert.deepEqual([kept.report.clockShifts, earliest(kept.file)], [[], Math.min(...files.map(earliest))]);
  });
}

test("a title survives a merge, and each note stays on its frame", async (t) => {
  const files = await recordApart(t, "echo one");
  sql(files[2], "INSERT INTO meta VALUES ('title', '三个 agents')");
  sql(files[0], "INSERT INTO notes SELECT max(position), '' FROM frames");
  sql(files[3], "INSERT INTO notes SELECT max(position), 'The answer' FROM frames WHERE kind = 'body'");
  const noted = (file) => sql(file, "SELECT text, time, kind FROM notes JOIN frames USING (position)");
  const { file } = await imported(files);
  assert.deepEqual(sql(file, "SELECT value FROM meta WHERE key = 'title'"), [["三个 agents"]]);
  assert.deepEqual(noted(file), [...noted(files[3]), ...noted(files[0])]);
  assert.equal(noted(file).length, 2);
});

test("the official definitions read the spans of a chain, which hold nothing that was said", async (t) => {
  const [{ file, shown }, out] = [await imported(await recordApart(t, "fail canary")), join(scratch, "spans.json")];
  assert.equal((await lens("export", file, "--format", "otlp", "--out", out)).code, 0);
  const otlp = readFileSync(out, "utf8");
  const spans = readSpans(otlp);
  assertNested(spans);
  const [[headers]] = sql(file, "SELECT head FROM frames WHERE json_extract(head, '$.method') = 'POST' LIMIT 1");
  assert.ok(headers.includes(`00-${spans[0].trace}-${spans[0].id}-`), "the first span is the one that our call named");
  for (const [at, { trace, id, name, kind, status, attributes, events }] of spans.entries()) {
    assert.deepEqual(
      [trace, id.length, name, kind, status, events.at(-1)],
      [spans[0].trace, 16, `invoke_agent ${CHAIN_NAMES[at]}`, "SPAN_KIND_SERVER", "STATUS_CODE_ERROR", "failed"],
    );
    assert.equal(attributes["a2a.task.id"], shown.tasks.find(({ agent }) => agent === CHAIN_NAMES[at]).id);
    assert.equal(attributes["a2a_lens.link.evidence"], at === 0 ? undefined : "trace");
  }
  assert.doesNotMatch(otlp, /canary|on purpose/);
  assert.equal(await exported(file, "otlp"), otlp);
});

test("spans go to a collector with its headers, and a refusal is a failure", async (t) => {
  const { file } = await imported(await recordApart(t, "echo one"));
  const collector = await scriptedAgent(
    t,
    (call) => call.json({}, call.request.url === "/v1/traces" ? 200 : 404),
    null,
  );
  const send = (url) =>
    startLensWith(
      { OTEL_EXPORTER_OTLP_HEADERS: "authorization=Bearer%20t0ken,x-team=a=b" },
      ...["export", file, "--format", "otlp", "--out", url],
    ).done;
  assert.deepEqual(await send(collector.url), { code: 0, stdout: "", stderr: "" });
  const [{ request, body }] = collector.calls;
  assert.deepEqual(
    [request.method, ...["content-type", "authorization", "x-team"].map((name) => request.headers[name])],
    ["POST", "application/json", "Bearer t0ken", "a=b"],
  );
  assertNested(readSpans(body));
  const { code, stderr } = await send(`${collector.url}/elsewhere`);
  assert.equal(code, 1);
  assert.match(stderr, /did not take the spans.*404/s);
});

test("Mermaid draws the chain as a sequence and as a graph", async (t) => {
  const { file } = await imported(await recordApart(t, "echo one"));
  const arrows = (text) => text.match(/n\d ?-+>+ ?n\d/g);
  const [sequence, graph] = [await exported(file, "mermaid"), await exported(file, "mermaid", "--graph")];
  assert.match(sequence, /^sequenceDiagram\n {4}actor n0 as You\n/);
  const artifactsAndOutcomes = ["n3-->>n2", "n2-->>n1", "n1-->>n0"].flatMap((arrow) => [arrow, arrow]);
  assert.deepEqual(arrows(sequence), ["n0->>n1", "n1->>n2", "n2->>n3", ...artifactsAndOutcomes]);
  assert.deepEqual([graph.split("\n")[0], arrows(graph)], ["flowchart LR", ["n0 --> n1", "n1 --> n2", "n2 --> n3"]]);
});
