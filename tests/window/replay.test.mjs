// Moving through a recording: scrubbing, playing, stepping and notes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startReferenceAgent } from "../support/agents.mjs";
import { startMockAgent } from "../support/mock-agent.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { CONVERSATION, composerText, MESSAGE, row, send, taskIn, windowWithAgent } from "../support/workbench.mjs";
import { choose, DIALOG, FRAME, gone, submitDialog } from "./controls.mjs";
import { askAndAnswer, LIVE, livePosition, POSITION, position, REWOUND, travel } from "./replaying.mjs";

const NEXT_STATE = Key.shift + Key.right + Key.release;

/** The agent is stopped, since replay must not need it. */
async function answered(t) {
  const { app, agent } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  await askAndAnswer(app, "Ada");
  await agent.stop();
  await livePosition(app);
  return app;
}

test("scrubbing back shows the question before its answer", async (t) => {
  const app = await answered(t);
  assert.deepEqual(await app.texts(".lane-title"), ["ask"]);
  const [x, y, end] = await app.run(
    (slider, wait) => {
      const [track, span] = [slider, wait].map((element) => element.getBoundingClientRect());
      return [span.x + span.width / 2, track.y + track.height / 2, track.right - 2].map(Math.round);
    },
    await app.find(POSITION),
    await app.find('.lane [aria-label^="input required"]'),
  );
  const window = await app.windowId();
  await app.xdotool("mousemove", "--window", window, end, y, "mousedown", 1);
  await app.xdotool("mousemove", "--window", window, x, y, "mouseup", 1);

  await app.find(`${taskIn("input-required")} ~ [data-connection="waitingForYou"]`);
  assert.doesNotMatch(await app.waitForText(CONVERSATION, "What is your name?"), /Ada/);
  await gone(app, '.lane [aria-label="completed"]');

  await app.click(REWOUND);
  await app.waitForText(row("artifact"), "Hello, Ada!");
});

test("keys step by event and by state change, but not while typing", async (t) => {
  const app = await answered(t);
  const last = await livePosition(app);
  await app.type(MESSAGE, `p b${Key.home}${Key.left}`);
  assert.deepEqual([await composerText(app), await position(app)], ["p b", last]);

  assert.equal(await travel(app, Key.home), 1);
  await app.waitForText(CONVERSATION, "Nothing had been sent yet");
  const card = await travel(app, Key.right);
  const request = await travel(app, Key.right);
  await app.waitForText(FRAME, "SendStreamingMessage");
  assert.ok(request > card + 1, "the frame that ends the card's exchange is no event");
  assert.equal(await travel(app, Key.left), card);

  const spans = ".lane-span";
  for (const [count, state] of ["submitted", "working", "input-required"].entries()) {
    await travel(app, NEXT_STATE);
    await app.find(taskIn(state));
    await app.waitFor(
      "one more span",
      (spans, count) => document.querySelectorAll(spans).length === count,
      spans,
      count + 1,
    );
  }
  await travel(app, Key.shift + Key.left + Key.release);
  await app.find(taskIn("working"));
  assert.equal(await travel(app, "l"), last);

  await app.type(POSITION, "?");
  await app.waitForText(`${DIALOG} p`, "Next state changeShift+→");
});

test("playing goes through the recording in order, pauses, and ends live", async (t) => {
  const app = await answered(t);
  await choose(app, "Speed", "0.25×");
  await app.click(button("Play"));
  await app.find(REWOUND);
  await app.type(POSITION, " ");
  await app.find(button("Play"));
  await gone(app, row("artifact"));

  await app.type(POSITION, "+++++++s");
  await app.waitForText(labelled("Speed"), "16×");
  await app.find(`${labelled("Skip silences")}:checked`);
  await app.type(POSITION, "----s");
  await app.waitForText(labelled("Speed"), /^1×/);

  await app.run(
    (slider) => {
      window.played = [];
      const record = () => window.played.push(Number(slider.getAttribute("aria-valuenow")));
      new MutationObserver(record).observe(slider, { attributeFilter: ["aria-valuenow"] });
    },
    await app.find(POSITION),
  );
  await app.type(POSITION, " ");
  await app.find(LIVE);
  await app.waitForText(row("artifact"), "Hello, Ada!");
  await app.find(button("Play"));
  const played = await app.waitFor("the positions", () => window.played.length > 0 && window.played);
  assert.deepEqual(
    played,
    played.toSorted((a, b) => a - b),
  );
});

test("rewinding during a live stream loses nothing, and Live returns to its end", async (t) => {
  let stream;
  const { app } = await windowWithAgent(
    t,
    startMockAgent((reply) => {
      stream = reply.begin().artifact("first", [{ text: "Before the rewind" }]);
    }),
  );
  await send(app, "go");
  await app.waitForText(row("artifact"), "Before the rewind");
  const last = await livePosition(app);
  const rewound = await travel(app, Key.left);
  await gone(app, row("artifact"));

  stream.artifact("second", [{ text: "During the rewind" }]);
  await app.find(`${POSITION}[aria-valuemax="${last + 1}"]`);
  assert.deepEqual([await position(app), await app.findAll(row("artifact"))], [rewound, []]);

  await app.click(REWOUND);
  await app.waitForText(row("artifact"), "During the rewind");
  stream.complete();
  await app.find(taskIn("completed"));
  assert.equal((await app.findAll(row("artifact"))).length, 2);
});

test("a note and a bookmark survive a restart, and can be edited and removed", async (t) => {
  const app = await answered(t);
  await travel(app, Key.home);
  const bookmarked = await travel(app, NEXT_STATE);
  await app.type(POSITION, "b");
  await app.find(labelled(`Bookmark at frame ${bookmarked}`));
  const noted = await travel(app, NEXT_STATE);
  await app.type(POSITION, "n");
  await submitDialog(app, { Note: "這裡在等名字" });

  await app.restart();
  await app.click(labelled("Note: 這裡在等名字"));
  await app.waitForText('[role="note"]', "這裡在等名字");
  assert.equal(await position(app), noted);
  await app.click(button("Edit the note"));
  await submitDialog(app, { Note: "It waits here" });
  await app.waitForText('[role="note"]', "It waits here");

  assert.equal(await travel(app, "["), bookmarked);
  await app.type(POSITION, "b");
  await gone(app, '[aria-label^="Bookmark at"]');
  assert.equal(await travel(app, "]"), noted);
  await app.click(button("Edit the note"));
  await app.click(button("Remove"));
  await gone(app, ".note-mark");
});

test("the lane of the task that was last written to is in sight", async (t) => {
  const { app } = await windowWithAgent(t, startReferenceAgent("js-1.0"));
  for (const number of [1, 2, 3, 4, 5, 6]) {
    await send(app, `echo ${number}`);
    await app.waitForText(row("artifact"), String(number));
  }
  const inSight = await app.waitFor("the last lane", () => {
    const { top, bottom } = document.querySelector(".lanes").getBoundingClientRect();
    const titles = [...document.querySelectorAll(".lane-title")]
      .filter((title) => title.getBoundingClientRect().top >= top && title.getBoundingClientRect().bottom <= bottom)
      .map((title) => title.textContent);
    return titles.includes("echo 6") && titles;
  });
  assert.deepEqual(inSight, ["echo 2", "echo 3", "echo 4", "echo 5", "echo 6"]);
});
