// What an agent or a file says stays data.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { sql } from "../support/capture.mjs";
import { exported, lens, newRecording, recorded, scratchFile } from "../support/cli.mjs";
import { card, chunk, scriptedAgent, status, task } from "../support/scripted-agent.mjs";

/** Sets the title and clears the screen, in 7 bits and in 8; then overwrites the line, and forges a field. */
const TRAP = "trap\u001b]0;x\u0007\u001b[2J\u009b2J\u007f\r\nForged: yes";

function assertHarmless({ stdout, stderr }, what) {
  const printed = stdout + stderr;
  assert.match(printed, /trap/, `${what} printed none of the text: ${printed}`);
  assert.doesNotMatch(printed, /(?![\n\t])\p{Cc}|^Forged:/mu, what);
}

const trappedCard = (origin) =>
  card(`${origin}/`, {
    name: TRAP,
    description: TRAP,
    version: TRAP,
    documentationUrl: TRAP,
    provider: { organization: TRAP, url: TRAP },
    supportedInterfaces: [
      { url: `${origin}/`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
      { url: `${origin}/${TRAP}`, protocolBinding: TRAP, protocolVersion: TRAP, tenant: TRAP },
    ],
    capabilities: { streaming: true, pushNotifications: true, extensions: [{ uri: TRAP, description: TRAP }] },
    securitySchemes: { [TRAP]: { httpAuthSecurityScheme: { scheme: TRAP, description: TRAP } } },
    defaultInputModes: [TRAP],
    skills: [{ id: TRAP, name: TRAP, description: TRAP, tags: [TRAP], examples: [TRAP] }],
  });

function trappedTask(extra) {
  const parts = [
    { text: TRAP + extra },
    { data: { [TRAP]: TRAP + extra } },
    { raw: "AA==", filename: TRAP, mediaType: TRAP },
    { url: TRAP },
    { [TRAP]: TRAP },
  ];
  const message = { messageId: TRAP, role: "ROLE_AGENT", parts, metadata: { [TRAP]: TRAP } };
  const artifacts = [{ artifactId: TRAP, name: TRAP, description: TRAP, parts }];
  return { id: TRAP, contextId: TRAP, status: { state: "TASK_STATE_FAILED", message, timestamp: TRAP }, artifacts };
}

const trappedAgent = (t, extra = "") => {
  const [trapped, config] = [trappedTask(extra), { id: TRAP, taskId: TRAP, url: TRAP }];
  const results = {
    SendMessage: { task: trapped },
    ListTasks: { tasks: [trapped], nextPageToken: TRAP },
    ListTaskPushNotificationConfigs: { configs: [config] },
  };
  const answer = (call) => {
    if (call.method === "CancelTask") return call.error(-32002, TRAP);
    if (call.method === "SendStreamingMessage") return call.stream({ task: trapped });
    call.result(results[call.method] ?? trapped);
  };
  return scriptedAgent(t, answer, trappedCard);
};

for (const output of ["text", "json"]) {
  test(`no command lets an agent steer the terminal, with -o ${output}`, async (t) => {
    const [agent, other] = [await trappedAgent(t), await trappedAgent(t, "other")];
    const [file, otherFile] = [newRecording(), newRecording()];
    const registry = scratchFile("registry.json", JSON.stringify([trappedCard(agent.url)]));
    for (const command of [
      ["card", "get", "-a", agent.url],
      ["send", "-a", agent.url, "--text", "x", "--stream", "--record", file],
      ["send", "-a", other.url, "--text", "x", "--poll", "--record", otherFile],
      ["task", "get", "t1", "-a", agent.url],
      ["task", "list", "-a", agent.url],
      ["task", "cancel", "t1", "-a", agent.url],
      ["task", "push-config", "list", "t1", "-a", agent.url],
      ["registry", registry],
      ["show", file],
      ["check", file],
      ["check", "-a", agent.url],
      ["diff", file, otherFile],
    ]) {
      const result = await lens(command, "-o", output);
      await t.test(command.slice(0, 2).join(" ").split(" /")[0], () => assertHarmless(result, command.join(" ")));
    }
  });
}

test("nor does an error page, or a recording that is exported to the terminal", async (t) => {
  const broken = await scriptedAgent(t, (call) => call.send(500, "text/html", TRAP));
  assertHarmless(await lens("send", "-a", broken.url, "--text", "x"), "an error page");
  const { file } = await recorded("send", "-a", (await trappedAgent(t)).url, "--text", "x");
  for (const format of ["mermaid", "har", "otlp"]) {
    await t.test(format, async () =>
      assertHarmless(await lens("export", file, "--format", format, "--out", "-"), format),
    );
  }
});

test("an agent's text can neither steer the terminal nor pass for a field", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.stream(chunk("\u001b[2J\u009b\n\nState: completed\r"), status("FAILED")),
  );
  const { stdout, file } = await recorded("send", "-a", agent.url, "--text", "x", "--stream");
  for (const printed of [stdout, (await lens("show", file)).stdout]) {
    assert.deepEqual(printed.match(/^State: .*/gm), ["State: failed"]);
    assert.doesNotMatch(printed.replaceAll("\n", ""), /\p{Cc}/u);
  }
});

test("hostile names and messages stay text in Mermaid", async (t) => {
  const HOSTILE = ['x")\nclick n0 call f();%%{init:{}}%%<img src=x>`*語*`', "a;\r\nn0->>n1: #35; $$x$$\u2028end"];
  const agent = await scriptedAgent(
    t,
    (call) => call.result({ task: task("COMPLETED") }),
    (origin) => card(`${origin}/`, { name: HOSTILE[0] }),
  );
  const { file } = await recorded("send", "-a", agent.url, "--text", HOSTILE[1]);
  const LABEL = String.raw`((?:[\p{L}\p{N} .,?!'/…-]|#\d+;)+)`;
  const read = (label) => label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
  const labelsIn = (text, ...lines) => {
    const found = text.match(new RegExp(`^${lines.join("\n {4}")}\n$`, "u"));
    assert.ok(found, text);
    return found.slice(1).map(read);
  };
  const [name, said] = labelsIn(
    await exported(file, "mermaid"),
    ...["sequenceDiagram", "actor n0 as You", `participant n1 as ${LABEL}`, `n0->>n1: ${LABEL}`, `n1-->>n0: ${LABEL}`],
  );
  const graph = await exported(file, "mermaid", "--graph");
  assert.deepEqual(labelsIn(graph, "flowchart LR", 'n0\\("You"\\)', `n1\\("${LABEL}"\\)`, "n0 --> n1"), [name]);
  assert.equal(name, HOSTILE[0].replace("\n", " "));
  assert.match(said, /^a;/);
});

test("a crafted recording is read or refused, and neither crashes nor hangs its reader", async (t) => {
  const agent = await scriptedAgent(t, (call) =>
    call.stream({ task: task("WORKING") }, chunk("Tulip"), status("COMPLETED")),
  );
  const original = (await recorded("send", "-a", agent.url, "--text", "x", "--stream")).file;
  const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
  const mask = (start, end) => JSON.stringify([{ place: "bytes", span: { start, end }, fingerprint: "f" }]);
  for (const [name, ...statements] of [
    ["a head that is not JSON", "UPDATE frames SET head = '{' WHERE kind = 'request'"],
    ["an unknown kind", "UPDATE frames SET kind = char(27) || '[2J' WHERE kind = 'event'"],
    ["a mask past the end", `UPDATE frames SET masks = '${mask(5, 1e9)}'`],
    ["a mask that runs backwards", `UPDATE frames SET masks = '${mask(9, 2)}'`],
    ["times at both ends of the range", "UPDATE frames SET time = iif(position % 2, 1, -1) * 9223372036854775807"],
    ["answers with no request", "DELETE FROM frames WHERE kind = 'request'"],
    ["the last position that there is", "UPDATE frames SET position = 4294967295 WHERE position = 5"],
    ["the last exchange that there is", "UPDATE frames SET exchange = 4294967295, source = 4294967295"],
    ["escapes in its title", "INSERT OR REPLACE INTO meta VALUES ('title', char(27) || '[2J')"],
    [
      "an endless view for a table",
      "ALTER TABLE frames RENAME TO real",
      `CREATE VIEW frames AS ${ENDLESS} SELECT real.* FROM n CROSS JOIN real WHERE i < 0`,
    ],
  ]) {
    await t.test(name, async () => {
      const file = newRecording();
      copyFileSync(original, file);
      for (const statement of statements) sql(file, statement);
      for (const command of [
        ["show", file],
        ["export", file, "--format", "html", "--with-frames", "--out", `${file}.html`],
        ["export", file, "--format", "har", "--out", `${file}.har`],
        ["import", file, "--record", newRecording()],
      ]) {
        const { code, stdout, stderr } = await lens(command);
        assert.ok(code === 0 || (code === 1 && stderr.includes(file)), `${command.join(" ")}: ${code} ${stderr}`);
        assert.doesNotMatch(stdout + stderr, /(?!\n)\p{Cc}|panicked/u);
      }
    });
  }
});
