// Presenting: the way in for a newcomer, the steps, editing them, and autoplay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startMockAgent } from "../support/mock-agent.mjs";
import { button, Key, labelled } from "../support/window.mjs";
import { decodedImage, send, taskIn, windowFor, windowWithAgent } from "../support/workbench.mjs";
import { gone } from "./controls.mjs";

const SCREEN = ".presentation";
const CAPTION = ".presentation-caption";
const COUNT = ".presentation-controls output";
const EXHIBIT = labelled("Exhibit");
const PLAY = button("Play the presentation");
const PAUSE = button("Pause the presentation");

async function goTo(app, keys, step) {
  await app.type(SCREEN, keys);
  return app.waitForText(COUNT, `Step ${step} of`);
}

const stepCount = async (app) => Number((await app.waitForText(COUNT, " of ")).split(" of ")[1]);

test("a presentation of the demo team", async (t) => {
  const app = await windowFor(t);
  const captions = [];

  await t.test("plays after one click, and says that its agents are scripted", async () => {
    await app.click(button("Watch a team of agents"));
    await app.find(PAUSE);
    await app.waitForText(`${SCREEN} h2`, "scripted");
    await app.waitForText(COUNT, /Step ([2-9]|\d\d) of/);
    await app.find('.flow .flow-node[aria-label^="Market Analyst:"][data-state="completed"]');
  });

  await t.test("tells the story a step at a time, with what was delivered and no JSON", async () => {
    await goTo(app, Key.home, 1);
    await app.find(PLAY);
    const count = await stepCount(app);
    for (let step = 1; step <= count; step++) {
      if (step > 1) await goTo(app, Key.right, step);
      const [caption] = await app.texts(CAPTION);
      captions.push(caption);
      assert.doesNotMatch((await app.texts(SCREEN))[0], /[{}]|":/);
      if (caption.includes("an image")) assert.ok((await decodedImage(app, EXHIBIT))[0] > 100);
      if (caption.includes("could not finish")) await app.find(`${SCREEN} [data-state="failed"][data-focus="true"]`);
    }
    assert.deepEqual(captions.slice(0, 3), [
      "You ask Market Analyst",
      "Market Analyst has a question for you",
      "You answer Market Analyst",
    ]);
    for (const told of [
      "Chart Maker could not finish the work",
      "Market Analyst asks Chart Maker to try again",
      "Chart Maker returns an image to Market Analyst",
    ]) {
      assert.ok(captions.includes(told), `${told} is not among ${captions}`);
    }
    await app.waitForText(EXHIBIT, "Asia-Pacific, third quarter");
    await goTo(app, Key.left, count - 1);
  });

  await t.test("shows the sequence up to the step", async () => {
    await goTo(app, Key.home + Key.right, 2);
    await app.click(`//*[@class="presentation"]${button("Sequence")}`);
    await app.waitForText(`${SCREEN} .flow-row[aria-current="true"]`, "Which region");
    assert.equal((await app.findAll(`${SCREEN} .flow-row`)).length, 2);
  });

  await t.test("keeps a caption, a note and a hidden step in the recording", async () => {
    await app.click(button("Edit steps"));
    await app.click(labelled("Hide this step"));
    await app.find('.presentation-stage[data-hidden="true"]');
    await goTo(app, Key.right, 3);
    await app.fill(labelled("Caption"), "我們選擇亞太地區");
    await app.type(labelled("Presenter’s note"), "Keys are letters here");
    await app.waitForText(".presentation-note", "Keys are letters here");
    await app.type(labelled("Presenter’s note"), Key.escape);
    await app.waitForText(COUNT, `Step 2 of ${captions.length - 1}`);
    await app.type(SCREEN, Key.escape);
    await gone(app, SCREEN);

    await app.restart();
    await app.click(button("Present"));
    assert.equal(await stepCount(app), captions.length - 1);
    await goTo(app, Key.right, 2);
    assert.deepEqual(await app.texts(`${CAPTION}, .presentation-note`), ["我們選擇亞太地區", "Keys are letters here"]);
  });

  await t.test("gives a step and its own caption back", async () => {
    await app.type(SCREEN, "e");
    await app.waitForText(COUNT, `Step 3 of ${captions.length}`);
    await app.type(labelled("Caption"), `${Key.control}a${Key.release}${Key.backspace}`);
    await app.waitForText(CAPTION, captions[2]);
    await app.click(button("Previous step"));
    await app.click(`${labelled("Hide this step")}:checked`);
    await app.find('.presentation-stage[data-hidden="false"]');
    await app.click(button("Done"));
    await gone(app, ".step-editor");
    await app.waitForText(COUNT, `Step 2 of ${captions.length}`);
  });
});

test("autoplay waits for an agent that is still working", async (t) => {
  let reply;
  const { app } = await windowWithAgent(
    t,
    startMockAgent((opened) => {
      reply = opened.begin();
    }),
  );
  await app.click(button("Present"));
  await app.waitForText(SCREEN, "Nothing to present yet");
  await app.click(button("Leave"));

  await send(app, "Take your time");
  await app.find(taskIn("working"));
  await app.click(button("Present"));
  await app.waitForText(CAPTION, "You ask Mock agent");
  await app.type(SCREEN, " ");
  await app.waitForText(COUNT, "Waiting for the agents");

  reply.artifact("answer", [{ data: { total_sales: 42 } }]).complete();
  await app.waitForText(CAPTION, "Mock agent returns data to you");
  assert.deepEqual(await app.texts(`${EXHIBIT} :is(dt, dd)`), ["total sales", "42"]);
  await app.click(PLAY);
  await app.waitForText(COUNT, "Step 1 of 2");
});
