// Taps between real agents, and between the official clients and an agent.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { BINDINGS, talkWithSdkClient } from "../support/agents.mjs";
import { assertChains, sendAlong, startChain, startTap } from "../support/capture.mjs";
import { json, newRecording, rules } from "../support/cli.mjs";

const agents = await startChain();
after(agents.stop);

async function throughTaps(t, work) {
  const file = newRecording();
  const taps = await Promise.all(agents.map(({ url }) => startTap(t, url, file)));
  await work(taps, file);
  await Promise.all(taps.map((tap) => tap.finish()));
  return json("show", file);
}

const TEN = Array.from({ length: 10 }, (_, number) => `word${number}`);
/** The reference agents pass on whatever they are given, and this is no trace. */
const UNTRACED = ["--svc-param", "traceparent:none"];

for (const transport of Object.keys(BINDINGS)) {
  test(`three taps into one recording link a chain by its trace, begun on ${transport}`, async (t) => {
    const shown = await throughTaps(t, (taps) => sendAlong(taps, "echo one", "--transport", transport));
    assertChains(shown, ["one"], "trace");
    // That is a fault of the JavaScript SDK's own card.
    assert.deepEqual(rules(shown), ["card.scheme-shape"]);
  });
}

test("ten chains at once are not mixed up", async (t) => {
  const shown = await throughTaps(t, (taps) => Promise.all(TEN.map((word) => sendAlong(taps, `echo ${word}`))));
  assertChains(shown, TEN, "trace");
});

test("with no trace, a chain is linked by the calling program", async (t) => {
  assertChains(await throughTaps(t, (taps) => sendAlong(taps, "echo one", ...UNTRACED)), ["one"], "program");
});

test("of ten chains with no trace, no link that is wrong claims to be certain", async (t) => {
  const { hops, tasks } = await throughTaps(t, (taps) =>
    Promise.all(TEN.map((word) => sendAlong(taps, `echo ${word}`, ...UNTRACED))),
  );
  const wordOf = (id) => tasks.find((task) => task.id === id).artifacts[0].parts[0].text;
  assert.equal(hops.length, 20);
  assert.deepEqual(
    hops.filter((hop) => !hop.guess && wordOf(hop.taskId) !== wordOf(hop.fromTaskId)),
    [],
  );
});

test("a client and a tap that write one recording show their call once", async (t) => {
  const shown = await throughTaps(t, (taps, file) => sendAlong(taps, "echo one", "--record", file));
  assertChains(shown, ["one"], "trace");
  assert.equal(shown.exchanges.filter(({ operation }) => operation === "send").length, 3);
});

const SAID = ["ask", "Ada", "stream 3", "report", "fail", "get missing"];

for (const [sdk, agent] of [
  ["Python", 2],
  ["JavaScript", 0],
]) {
  for (const binding of Object.keys(BINDINGS)) {
    test(`the official ${sdk} client behaves the same through a tap, on ${binding}`, async (t) => {
      const tap = await startTap(t, agents[agent].url);
      for (const mode of ["stream", "block"]) {
        const talk = async ({ url }) =>
          (await talkWithSdkClient(url, { sdk, binding, mode }, ...SAID)).map(({ id, ...turn }) => turn);
        const [direct, tapped] = await Promise.all([talk(agents[agent]), talk(tap)]);
        assert.deepEqual(tapped, direct);
        assert.deepEqual(
          direct.map(({ state, error }) => state?.replace("TASK_STATE_", "") ?? error.replace(/^\w*(?=TaskNot)/, "")),
          ["INPUT_REQUIRED", "COMPLETED", "COMPLETED", "COMPLETED", "FAILED", "TaskNotFoundError"],
        );
      }
      const { exchanges, tasks } = await tap.shown();
      const calls = exchanges.filter(({ operation }) => operation !== "card");
      assert.deepEqual([calls.length, [...new Set(calls.map((call) => call.binding))]], [22, [binding]]);
      assert.equal(
        tasks.map(({ state }) => state).join(),
        Array(2).fill("completed,completed,completed,failed").join(),
      );
    });
  }
}
