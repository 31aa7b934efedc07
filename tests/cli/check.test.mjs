// `check` on live agents and on card files. rules.test.mjs has a case for each rule.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { json, lens, newRecording, recorded, rules, scratchFile, startListener } from "../support/cli.mjs";
import { scriptedAgent } from "../support/scripted-agent.mjs";
import { during } from "../support/servers.mjs";
import { correctAgent } from "./rules/correct-agent.mjs";
import { dialect, SKILL } from "./rules/dialects.mjs";

const v = dialect("1.0");
const cardAt = (origin) => v.cardJson({}, `${origin}/`);

/** `faults` are the rules of its errors and warnings. */
async function check(...args) {
  const { code, stdout, stderr } = await lens("check", ...args, "-o", "json");
  const report = JSON.parse(stdout);
  assert.ok(report.findings, stdout);
  return { ...report, code, stderr, faults: [...new Set(rules(report))].sort() };
}

const titles = (verdicts, wanted) => verdicts.filter(({ result }) => result === wanted).map(({ title }) => title);
const interfaces = (verdicts) => [...new Set(verdicts.map((verdict) => verdict.interface))];
const onEveryBinding = (version) => ["JSON-RPC", "HTTP+JSON", "gRPC"].map((binding) => `A2A ${version} · ${binding}`);

function assertPassed({ code, faults, verdicts }) {
  assert.deepEqual(faults, []);
  assert.deepEqual([...new Set(verdicts.map(({ result }) => result))], ["passed"]);
  assert.equal(code, 0);
}

const PYTHON_1_0 = ["binding.disagrees", "card.extended-open", "version.not-refused"];
const JS_1_0 = ["card.extended-open", "card.scheme-shape", "card.signature-not-canonical"];
const COMPAT = [...onEveryBinding("1.0"), ...onEveryBinding("0.3")];

/** The faults of each SDK, as docs/findings.md lists them. Some show only with a task that ends, or one that asks. */
const REFERENCE = {
  "python-1.0": { speaks: onEveryBinding("1.0"), always: PYTHON_1_0, asks: ["stream.no-task-first"] },
  "python-1.0-compat": {
    speaks: COMPAT,
    always: [...PYTHON_1_0, "card.signature-not-canonical"],
    asks: ["stream.no-task-first", "stream.no-final"],
  },
  "js-1.0": { speaks: onEveryBinding("1.0"), always: JS_1_0 },
  "js-1.0-compat": { speaks: COMPAT, always: JS_1_0, asks: ["stream.no-final"] },
  "python-0.3": {
    speaks: onEveryBinding("0.3"),
    always: ["binding.disagrees", "card.extended-open", "rpc.no-envelope", "rpc.wrong-id"],
  },
  "python-0.2": {
    speaks: ["A2A 0.2 · JSON-RPC"],
    always: ["card.extended-open", "error.wrong-code", "rpc.no-envelope", "rpc.wrong-id"],
    ends: ["task.finished-accepted"],
  },
  "python-0.1": { speaks: ["A2A 0.1 · JSON-RPC"], always: ["error.wrong-code", "rpc.wrong-id"] },
};

describe("the reference agents", { concurrency: 2 }, () => {
  for (const [name, { speaks, always, ends = [], asks = [] }] of Object.entries(REFERENCE)) {
    test(`${name} is found to have its SDK's faults, and no others`, async (t) => {
      const { url } = await during(t, startReferenceAgent(name));
      for (const [flags, more] of [
        [[], ends],
        [["--text", "ask"], asks],
      ]) {
        const { code, faults, verdicts } = await check("-a", url, flags);
        assert.deepEqual(faults, [...always, ...more].sort());
        assert.deepEqual(interfaces(verdicts), speaks);
        assert.deepEqual(titles(verdicts, "inconclusive"), []);
        assert.ok(titles(verdicts, "passed").includes("Calls the webhook"));
        assert.equal(code, 1);
      }
    });
  }

  test("credentials and a choice of interface leave out the faults that they avoid", async (t) => {
    const { url } = await during(t, startReferenceAgent("python-1.0-compat"));
    const report = await check("-a", url, "--bearer", "reference-token", "--transport", "rest", "--a2a-version", "1.0");
    // Only the card's own fault is left.
    assert.deepEqual(report.faults, ["card.signature-not-canonical"]);
    assert.deepEqual([...new Set(report.verdicts.map(({ result }) => result))], ["passed"]);
    assert.deepEqual(interfaces(report.verdicts), ["A2A 1.0 · HTTP+JSON"]);
  });
});

describe("our own agents", { concurrency: 2 }, () => {
  test("the demo passes", async (t) => {
    const { url } = await startListener(t, "demo-server");
    assertPassed(await check("-a", url, "--a2a-version", "1.0"));
  });

  test("a stand-in passes on every interface", async (t) => {
    const { file } = await recorded("send", "-a", (await correctAgent(t)).url, "--text", "Hello");
    const { url } = await startListener(t, "serve", file, "--instant");
    const report = await check("-a", url, "--text", "Hello");
    assertPassed(report);
    assert.ok(onEveryBinding("1.0").every((label) => interfaces(report.verdicts).includes(label)));
  });
});

for (const [text, ownProbe] of [
  ["Hello", "Refuses a message to a finished task"],
  ["ask", "Takes an answer to its question"],
]) {
  test(`a correct agent passes "${text}", within the notice, and only the check's own tasks are named`, async (t) => {
    const agent = await correctAgent(t);
    const report = await check("-a", agent.url, "--text", text);
    assertPassed(report);
    assert.ok(titles(report.verdicts, "passed").includes(ownProbe));

    assert.match(report.stderr, /up to six short messages/);
    const sent = agent.calls.flatMap(({ params }) => params?.message?.parts ?? []);
    assert.ok(sent.length <= 6);
    assert.deepEqual([...new Set(sent.map((part) => part.text))], [text]);

    assert.ok(agent.calls.every(({ body }) => !body.includes("their")));
    const lists = agent.calls.filter(({ method }) => method === "ListTasks");
    assert.deepEqual(
      lists.map(({ params }) => Boolean(params.contextId)),
      [true],
    );
    const unfinished = [...agent.tasks.values()].filter(({ status }) => !/COMPLETED|CANCELED/.test(status.state));
    assert.deepEqual(
      unfinished.map(({ id }) => id),
      ["theirs"],
    );
  });
}

test("a task that a list gives away is left alone", async (t) => {
  const theirs = v.task("working", { id: "theirs", contextId: "their-context" });
  const ListTasks = () => ({ tasks: [theirs], nextPageToken: "", pageSize: 50, totalSize: 1 });
  const agent = await correctAgent(t, { faults: { ListTasks } });
  await check("-a", agent.url, "--text", "ask");
  assert.ok(agent.methods().includes("ListTasks"));
  assert.ok(agent.calls.every(({ body }) => !body.includes("their")));
});

test("one fault fails one probe, and the recording gives the same report later", async (t) => {
  const CancelTask = ({ id }) => {
    throw { code: agent.tasks.has(id) ? -32603 : -32001, message: "Refused" };
  };
  const agent = await correctAgent(t, { faults: { CancelTask } });
  const file = newRecording();
  const live = await lens("check", "-a", agent.url, "--record", file);
  assert.equal(live.code, 1);
  assert.match(live.stdout, /^Interface: A2A 1\.0 · JSON-RPC\n {2}Passed: Takes a message\n/);
  assert.match(live.stdout, /^Finding: error error\.wrong-code at frame \d+: .*TaskNotCancelableError/m);
  assert.match(live.stdout, /\nErrors: 1\nWarnings: 0\nNotes: 2\n$/);
  assert.equal((await lens("check", file)).stdout, live.stdout);

  const { findings, verdicts } = await check(file);
  assert.deepEqual(titles(verdicts, "failed"), ["Refuses to cancel a finished task"]);
  const { position } = verdicts.find(({ result }) => result === "failed");
  assert.ok(live.stdout.includes(`  Failed: Refuses to cancel a finished task (frame ${position})\n`));
  const [{ rule, severity, count, section, position: at }] = findings;
  assert.deepEqual([rule, severity, count, section, at], ["error.wrong-code", "error", 1, "5.4 [8]", position]);
  const { exchanges } = await json("show", file, "--at", String(position));
  assert.equal(exchanges.at(-1).operation, "cancel");
});

test("an interface that does not work is an error, and is called only once", async (t) => {
  const agent = await scriptedAgent(t, ({ send }) => send(200, "text/html", "<html>Welcome</html>"), cardAt);
  const { code, faults, verdicts } = await check("-a", agent.url);
  assert.deepEqual([code, titles(verdicts, "failed"), agent.calls.length], [1, ["Takes a message"], 1]);
  assert.ok(faults.includes("capability.broken"));
});

test("an agent that could not be checked has not passed, and the exit code says why", async (t) => {
  const locked = await scriptedAgent(t, ({ send }) => send(401, "text/plain", "", { "www-authenticate": "Bearer" }));
  const cardless = await scriptedAgent(t, ({ send }) => send(404, "text/plain", ""), null);
  const silent = await scriptedAgent(t, () => {}, cardAt);
  const codes = [];
  for (const args of [[], ["-a", cardless.url], ["-a", locked.url], ["-a", silent.url, "--timeout", "1s"]]) {
    codes.push((await lens("check", args)).code);
  }
  assert.deepEqual(codes, [2, 3, 4, 5]);
  const { stdout } = await lens("check", "-a", locked.url, "-o", "json");
  assert.doesNotThrow(() => JSON.parse(stdout), "one document");
});

test("a call that had its API key is not said to lack it once exported", async (t) => {
  const card = {
    securitySchemes: { key: { apiKeySecurityScheme: { location: "header", name: "X-Team" } } },
    securityRequirements: [{ schemes: { key: {} } }],
  };
  const { url } = await correctAgent(t, { card });
  const { file } = await recorded("send", "-a", url, "--text", "Hello", "--api-key", "made-up-api-key");
  await lens("export", file, "--format", "har", "--out", `${file}.har`);
  assert.deepEqual([(await check(file)).faults, (await check(`${file}.har`)).faults], [[], []]);
});

test("a card file is judged without calling its agent, and only an error fails it", async (t) => {
  const agent = await correctAgent(t);
  const outcome = async (fields) => {
    const card = v.cardJson(fields, `${agent.url}/`);
    const { code, faults, verdicts } = await check(scratchFile("card.json", JSON.stringify(card)));
    assert.deepEqual(verdicts, []);
    return [code, ...faults];
  };
  assert.deepEqual(await outcome({}), [0]);
  assert.deepEqual(await outcome({ provider: null }), [0, "json.null"]);
  assert.deepEqual(await outcome({ skills: [{ ...SKILL, tags: undefined }] }), [1, "json.missing-field"]);
  assert.deepEqual(agent.calls, []);
});

test("a file that is no card is refused in one sentence", async () => {
  const manifest = scratchFile("manifest.json", JSON.stringify({ name: "Shop", endpoints: [] }));
  const { code, stdout, stderr } = await lens("check", manifest);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /not an A2A card/);
});
