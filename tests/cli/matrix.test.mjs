// Every operation, on every version and binding of every reference agent. docs/connecting.md has this as a table.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { referenceAsset, startReferenceAgent } from "../support/agents.mjs";
import { projectRoot } from "../support/binaries.mjs";
import {
  json,
  jsonLines,
  lens,
  newRecording,
  operations,
  printedTaskId,
  recorded,
  rules,
  scratchFile,
  scratchFolder,
  startLens,
  texts,
} from "../support/cli.mjs";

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
    pushList: name === "python-0.3" && binding !== "jsonrpc",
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

test("the manual gives the number of combinations", () => {
  const count = Object.values(AGENTS).flatMap(Object.values).flat().length;
  assert.match(readFileSync(join(projectRoot, "docs/connecting.md"), "utf8"), new RegExp(` ${count} combinations`));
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

  const run = async (...args) => assertSound(await recorded(...args));

  /** Holds that the command succeeded, spoke as it was told to, and found no fault but the agent's own. */
  function assertSound({ code, stderr, shown }) {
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

  /** Holds that an operation which the interface lacks is named, and is not tried. */
  async function assertNotOffered(operation, ...args) {
    const { code, stderr, shown } = await recorded(...args, via());
    assert.match(stderr, new RegExp(`^Cause: A2A ${version} · \\S+ has no ${operation} operation\\.\\nRemedy: `, "m"));
    assert.deepEqual([code, operations(shown)], [2, []]);
  }

  /** Holds that the agent's own refusal of an operation is passed on. */
  async function assertRefused(operation, ...args) {
    const { code, stderr, shown } = await recorded(...args, via());
    assert.match(stderr, /^Error: .+\nCause: .+\nRemedy: /m);
    assert.deepEqual([code, operations(shown)], [1, [operation]]);
  }

  /** A task that works until `release()`. An agent that cannot return at once streams it to another process. */
  async function startHeld(t) {
    const path = join(scratchFolder("hold"), "released");
    const release = () => writeFileSync(path, "");
    t.after(release);
    if (!lacking.returnAtOnce) return { release, id: (await json(send(`hold ${path}`, "--async"))).task.id };
    const sender = startLens(send(`hold ${path}`, "--stream"));
    t.after(() => sender.child.kill());
    return { release, id: await printedTaskId(sender) };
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

  if (lacking.bareMessage) {
    test("a reply that would be a bare message is a task that has completed", async () => {
      const { tasks, messages } = await run(send("message hello", "--stream"));
      assert.deepEqual(
        [tasks[0].state, messages[1].taskId, texts(messages[1].parts)],
        ["completed", tasks[0].id, ["hello"]],
      );
    });
  } else {
    test("a bare message has no task", async () => {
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
  }

  test("polling reaches the end, unless the send does", async () => {
    const shown = await run(send("slow 1", "--poll"));
    assert.deepEqual([...new Set(operations(shown))], lacking.returnAtOnce ? ["send"] : ["send", "get"]);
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

  test("a subscription follows a task to its end", async (t) => {
    const [{ id, release }, file] = [await startHeld(t), newRecording()];
    const subscriber = startLens("task", "subscribe", id, via(), "--stream", "--record", file);
    assert.equal(await printedTaskId(subscriber), id);
    release();
    const shown = assertSound({ ...(await subscriber.done), shown: await json("show", file) });
    assert.ok(operations(shown).includes("subscribe"));
    assert.deepEqual([shown.tasks[0].state, shown.tasks[0].artifacts[0].parts], ["completed", [{ text: "done" }]]);
  });

  test("a working task is canceled", async (t) => {
    const task = await json("task", "cancel", (await startHeld(t)).id, via());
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
      return assertNotOffered("list push configs", "task", "push-config", "list", id);
    }
    assert.equal((await push("create", "--url", url, "--id", "hook-1")).url, url);
    assert.equal((await push("get", "hook-1")).url, url);
    if (lacking.pushList) return assertRefused("push-list", "task", "push-config", "list", id);
    assert.deepEqual(
      (await push("list")).configs.map((config) => [config.id, config.url]),
      [["hook-1", url]],
    );
    await push("delete", "hook-1");
    assert.deepEqual((await push("list")).configs ?? [], []);
  });

  if (lacking.list && binding !== "rest") {
    test("the user is told that tasks cannot be listed", () => assertNotOffered("list", "task", "list"));
  } else if (lacking.list && name.startsWith("python")) {
    test("the SDK's refusal to list tasks is passed on", () => assertRefused("list", "task", "list"));
  } else if (lacking.list) {
    test("the SDK's empty list, in the media type of 1.0, comes with a finding", async () => {
      await json(send("echo 1"));
      const { code, stdout, shown } = await recorded("task", "list", via(), "-o", "json");
      assert.deepEqual([code, JSON.parse(stdout).tasks, rules(shown)], [0, [], ["http.content-type"]]);
    });
  } else {
    test("tasks are listed with filters and pages", async () => {
      const context = ["--context-id", `list-${binding}`];
      for (const text of ["echo 1", "echo 2", "echo 3", "ask"]) await json(send(text, ...context));
      const list = (...flags) => json("task", "list", via(), context, "--since", "2020-01-01T00:00:00Z", flags);
      const first = await list("--status", "completed", "--page-size", "2");
      const second = await list("--status", "completed", "--page-size", "2", "--page-token", first.nextPageToken);
      assert.equal(new Set([...first.tasks, ...second.tasks].map(({ id }) => id)).size, 3);
      assert.equal((await list("--status", "input-required")).tasks.length, 1);
    });
  }

  if (lacking.extendedCard) {
    test("the user is told that there is no extended card", () =>
      assertNotOffered("extended card", "card", "get", "--extended"));
  } else {
    test("the extended card is read", async () => {
      const card = await json("card", "get", "--extended", via(), "--bearer", "reference-token");
      assert.equal(
        card.skills.some(({ id }) => id === "extended"),
        !lacking.extendedSkill,
      );
    });
  }
}
