// Every operation, on every version and binding of every reference agent. docs/connecting.md has this as a table.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, before, describe, test } from "node:test";
import { referenceAsset, startReferenceAgent } from "../support/agents.mjs";
import {
  json,
  jsonLines,
  lens,
  newRecording,
  operations,
  recorded,
  rules,
  scratchFile,
  startLens,
  texts,
} from "../support/cli.mjs";
import { waitFor } from "../support/wait.mjs";

const ALL = ["jsonrpc", "rest", "grpc"];
const AGENTS = {
  "python-1.0": { "1.0": ALL },
  "python-1.0-compat": { "1.0": ALL, 0.3: ALL },
  "js-1.0": { "1.0": ALL },
  "js-1.0-compat": { "1.0": ALL, 0.3: ALL },
  "python-0.3": { 0.3: ALL },
  "python-0.2": { 0.2: ["jsonrpc"] },
  "python-0.1": { 0.1: ["jsonrpc"] },
};

/** What an agent cannot do, whoever calls it. */
function lacks(name, version, binding) {
  const isOld = name === "python-0.1" || name === "python-0.2";
  return {
    list: version !== "1.0",
    returnAtOnce: isOld,
    bareMessage: version === "0.1",
    pushList: version === "0.1" || (name === "python-0.3" && binding !== "jsonrpc"),
    extendedCard: version === "0.1",
    extendedSkill: name === "python-0.3" && binding === "grpc",
  };
}

const encodesFilesTwice = (name, version, binding) =>
  name.startsWith("python") && version === "0.3" && binding !== "jsonrpc";

function asShown(filename, mediaType) {
  const bytes = referenceAsset(filename);
  return { filename, mediaType, size: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") };
}

const chart = scratchFile("chart.png", referenceAsset("chart.png"));
const data = scratchFile("data.json", '{"city": "台北", "nested": {"data": [1, 2.5, null]}}');

test("the table has 23 combinations", () => {
  assert.equal(Object.values(AGENTS).flatMap(Object.values).flat().length, 23);
});

for (const [name, versions] of Object.entries(AGENTS)) {
  describe(name, () => {
    let agent;
    before(async () => {
      agent = await startReferenceAgent(name);
    });
    after(() => agent.stop());

    test("is reached with no flags", async () => {
      const { shown, code, stderr } = await recorded("send", "-a", `127.0.0.1:${agent.port}`, "--text", "echo hi");
      assert.equal(code, 0, stderr);
      assert.equal(shown.exchanges.at(-1).version, Object.keys(versions)[0]);
      assert.deepEqual(texts(shown.tasks[0].artifacts[0].parts), ["hi"]);
    });

    for (const [version, bindings] of Object.entries(versions)) {
      for (const binding of bindings) {
        describe(`${version} ${binding}`, { concurrency: 4 }, () => combination(() => agent, name, version, binding));
      }
    }
  });
}

function combination(agent, name, version, binding) {
  const lacking = lacks(name, version, binding);
  const twice = encodesFilesTwice(name, version, binding);
  const via = () => ["-a", agent().url, "--a2a-version", version, "--transport", binding];
  const send = (text, ...flags) => ["send", ...via(), "--text", text, ...flags];

  async function run(...args) {
    const { code, stderr, shown } = await recorded(...args);
    assert.equal(code, 0, stderr);
    for (const exchange of shown.exchanges.filter(({ binding }) => binding)) {
      assert.deepEqual([exchange.version, exchange.binding], [version, binding]);
    }
    // Before 1.0, the Python SDK now and then ends a subscription without its last event.
    const mayCut = name.startsWith("python-0") && operations(shown).includes("subscribe");
    const knownFaults = [
      name.startsWith("js") && version === "1.0" && "card.scheme-shape",
      twice && "part.double-base64",
      mayCut && "stream.cut",
    ];
    assert.deepEqual(
      rules(shown).filter((rule) => !knownFaults.includes(rule)),
      [],
    );
    return shown;
  }

  /** A task that is still working. An agent that cannot return at once streams it to another process. */
  async function startSlow(seconds) {
    if (!lacking.returnAtOnce) return (await json(send(`slow ${seconds}`, "--async"))).task.id;
    const sender = startLens(send(`slow ${seconds}`, "--stream", "--timeout", "5s"));
    return waitFor("the task's id", () => sender.printed().match(/^Task ID: (.+)\n/)?.[1]);
  }

  for (const flags of [[], ["--stream"]]) {
    test(`report arrives byte for byte ${flags}`, async () => {
      const [task] = (await run(send("report", ...flags))).tasks;
      assert.equal(task.state, "completed");
      assert.deepEqual(
        task.artifacts[0].parts,
        [
          { text: referenceAsset("report.md").toString() },
          { data: JSON.parse(referenceAsset("report.json")) },
          asShown("chart.png", "image/png"),
          asShown("report.pdf", "application/pdf"),
          { url: `${agent().url}/files/sales.csv`, filename: "sales.csv", mediaType: "text/csv" },
        ].map(withoutNamesIfLost),
      );
    });

    test(`an answer completes the task that asked ${flags}`, async () => {
      const file = newRecording();
      await jsonLines(send("ask", "--record", file, ...flags));
      const [{ id, contextId, state }] = (await json("show", file)).tasks;
      assert.equal(state, "input-required");
      await jsonLines(send("Ada", "--task-id", id, "--context-id", contextId, "--record", file, ...flags));
      const { tasks, messages } = await json("show", file);
      assert.deepEqual(
        tasks.map((task) => [task.id, task.state]),
        [[id, "completed"]],
      );
      assert.deepEqual(texts(tasks[0].artifacts[0].parts), ["Hello, Ada!"]);
      assert.deepEqual(
        messages.flatMap(({ parts }) => texts(parts)),
        ["ask", "What is your name?", "Ada"],
      );
    });
  }

  /** The JavaScript SDK has the released 0.3 protobuf messages, in which a file has no name. */
  function withoutNamesIfLost(part) {
    if (name !== "js-1.0-compat" || version !== "0.3" || binding === "jsonrpc") return part;
    const { filename: _, ...rest } = part;
    return rest;
  }

  test("chunks are joined, streamed and then stored", async () => {
    const [task] = (await run(send("stream 4", "--stream"))).tasks;
    assert.deepEqual(
      task.artifacts.map(({ parts }) => parts),
      [[{ text: "0 1 2 3 " }]],
    );
    assert.deepEqual(task.states.slice(-2), ["working", "completed"]);
    assert.deepEqual((await run("task", "get", task.id, via())).tasks[0].artifacts, task.artifacts);
  });

  test("every kind of part is sent", async () => {
    const parts = ["--file", chart, "--data", data, "--file", "https://files.example/a.pdf"];
    const shown = await run(send("mirror  两个\n", ...parts, ...(twice ? ["--double-base64"] : [])));
    assert.deepEqual(
      shown.tasks[0].artifacts[0].parts,
      [
        { text: "mirror  两个\n" },
        asShown("chart.png", "image/png"),
        { data: { city: "台北", nested: { data: [1, 2.5, null] } } },
        { url: "https://files.example/a.pdf", filename: "a.pdf", mediaType: "application/pdf" },
      ].map(withoutNamesIfLost),
    );
    assert.equal(shown.messages.length, 1);
  });

  test("a send takes its options", async () => {
    const options = ["--accept", "text/plain", "--history", "1", "--context-id", "c-7"];
    if (version === "1.0" || (version !== "0.1" && binding === "jsonrpc")) options.push("--reference-task", "earlier");
    const { task } = await json(send("echo x", ...options, "--metadata", '{"k":"v"}'));
    assert.deepEqual([task.status.state, task.contextId, task.history.length], ["TASK_STATE_COMPLETED", "c-7", 1]);
  });

  test("a bare message has no task", { skip: lacking.bareMessage }, async () => {
    const { tasks, messages } = await run(send("message hello", "--stream"));
    assert.deepEqual(tasks, []);
    assert.deepEqual(
      messages.map(({ role, taskId }) => [role, taskId]),
      [
        ["user", null],
        ["agent", null],
      ],
    );
  });

  test("polling reaches the end", { skip: lacking.returnAtOnce }, async () => {
    const shown = await run(send("slow 1", "--poll"));
    assert.deepEqual([...new Set(operations(shown))], ["send", "get"]);
    assert.deepEqual(texts(shown.tasks[0].artifacts[0].parts), ["done"]);
  });

  test("push deliveries are received", async () => {
    const shown = await run(send("stream 3", "--push"));
    assert.ok(operations(shown).includes("webhook"));
    assert.deepEqual(shown.problems, []);
    assert.deepEqual(
      shown.tasks.map((task) => [task.state, task.artifacts[0].parts]),
      [["completed", [{ text: "0 1 2 " }]]],
    );
  });

  test("a subscription follows a task to its end", async () => {
    const shown = await run("task", "subscribe", await startSlow(3), via(), "--stream");
    assert.ok(operations(shown).includes("subscribe"));
    assert.deepEqual([shown.tasks[0].state, shown.tasks[0].artifacts[0].parts], ["completed", [{ text: "done" }]]);
  });

  test("a working task is canceled", async () => {
    const task = await json("task", "cancel", await startSlow(30), via());
    assert.equal(task.status.state, "TASK_STATE_CANCELED");
  });

  test("an unknown task is the same error", async () => {
    const { code, stdout } = await lens("task", "get", "no-such-task", via(), "-o", "json");
    assert.deepEqual([code, JSON.parse(stdout).error.code], [1, "TaskNotFoundError"]);
  });

  test("push configs are set, read, listed and deleted", async () => {
    const { id } = (await json(send("ask"))).task;
    const url = `${agent().url}/files/sales.csv`;
    const push = (verb, ...rest) => json("task", "push-config", verb, id, ...rest, via());
    if (version === "0.1") {
      // This agent takes a webhook only if it answers a challenge, as the receiver does for --push.
      const { task } = await json(send("ask", "--push"));
      const config = await json("task", "push-config", "get", task.id, via());
      assert.match(config.url, /\/push\//);
      return;
    }
    assert.equal((await push("create", "--url", url, "--id", "hook-1")).url, url);
    assert.equal((await push("get", "hook-1")).url, url);
    if (lacking.pushList) return;
    assert.deepEqual(
      (await push("list")).configs.map((config) => [config.id, config.url]),
      [["hook-1", url]],
    );
    await push("delete", "hook-1");
    assert.deepEqual((await push("list")).configs ?? [], []);
  });

  test("tasks are listed with filters and pages", { skip: lacking.list }, async () => {
    const context = ["--context-id", `list-${binding}`];
    for (const text of ["echo 1", "echo 2", "echo 3", "ask"]) await json(send(text, ...context));
    const list = (...flags) => json("task", "list", via(), context, "--since", "2020-01-01T00:00:00Z", flags);
    const first = await list("--status", "completed", "--page-size", "2");
    const second = await list("--status", "completed", "--page-size", "2", "--page-token", first.nextPageToken);
    assert.equal(new Set([...first.tasks, ...second.tasks].map(({ id }) => id)).size, 3);
    assert.equal((await list("--status", "input-required")).tasks.length, 1);
  });

  test("the extended card is read", { skip: lacking.extendedCard }, async () => {
    const card = await json("card", "get", "--extended", via(), "--bearer", "reference-token");
    assert.equal(
      card.skills.some(({ id }) => id === "extended"),
      !lacking.extendedSkill,
    );
  });
}
