// Retakes the pictures in docs/images, from the demo in the real window. The animation needs ImageMagick.

import { execFile } from "node:child_process";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { projectRoot } from "./support/binaries.mjs";
import { button, Key, openWindow } from "./support/window.mjs";
import { decodedImage, drawnPage, playDemo } from "./support/workbench.mjs";

const MAX_ANIMATION_BYTES = 1_500_000;
/** Pictures of each message on its way, and the hundredths of a second for which each kind is shown. */
const TRAVEL = { frames: 6, delay: 7 };
const DWELL = { step: 150, last: 400 };
const COUNT = ".presentation-controls output";

async function take(filename, options, draw) {
  const path = join(projectRoot, "docs/images", filename);
  const app = await openWindow(options);
  await draw(app, path).finally(() => app.close());
  console.log(`Wrote ${path}`);
}

async function settledScreenshot(app, path) {
  // The inspector follows the selection, and scroll bars fade.
  await sleep(2000);
  await app.screenshot(path);
}

async function watchTeamToItsEnd(app) {
  await app.click(button("Watch a team of agents"));
  await app.find('.flow .flow-node[aria-label^="Market Analyst:"][data-state="completed"]');
}

await take("workbench.png", {}, async (app, path) => {
  // Tall enough for the whole conversation.
  await app.resize(1440, 1100);
  await playDemo(app, "Asia-Pacific");
  await decodedImage(app);
  await drawnPage(app);
  await app.click(`(//*[@data-row="artifact"]//time)[last()]`);
  await settledScreenshot(app, path);
});

await take("flow.png", {}, async (app, path) => {
  await app.resize(1440, 900);
  await watchTeamToItsEnd(app);
  await app.click(button("Leave"));
  // Back to where the team is at work.
  await app.type('[aria-label="Position"]', Key.home);
  for (let press = 0; (await app.findAll('.flow-node[aria-label^="Reviewer: working"]')).length === 0; press++) {
    if (press > 60) throw new Error("The reviewer was never seen working");
    await app.click(button("Next state change"));
    await sleep(250);
  }
  await app.run(
    (node) => node.dispatchEvent(new MouseEvent("click", { bubbles: true })),
    await app.find('.flow-node[aria-label^="Chart Maker:"]'),
  );
  await settledScreenshot(app, path);
});

await take("present.gif", { dark: true }, async (app, path) => {
  await app.resize(1280, 760);
  await app.run(keepAnimations);
  await watchTeamToItsEnd(app);
  await app.type(".presentation", Key.home);
  const count = Number((await app.waitForText(COUNT, "Step 1 of")).split(" of ")[1]);
  const frames = [];
  for (let step = 1; step <= count; step++) {
    await app.waitForText(COUNT, `Step ${step} of`);
    await app.waitFor("the exhibit", () => !document.querySelector('.exhibit [aria-busy="true"]'));
    await sleep(1000);
    for (let frame = 1; frame <= TRAVEL.frames; frame++) {
      await holdTravelAt(app, frame / TRAVEL.frames);
      const file = join(app.home, `frame-${step}-${frame}.png`);
      await app.screenshot(file);
      frames.push("-delay", frame < TRAVEL.frames ? TRAVEL.delay : step < count ? DWELL.step : DWELL.last, file);
    }
    await app.type(".presentation", Key.right);
  }
  const options = ["-loop", 0, "-resize", 960, "+dither", "+remap", "-layers", "Optimize"];
  await promisify(execFile)("convert", [...frames, ...options, path].map(String));
  const { size } = await stat(path);
  if (size > MAX_ANIMATION_BYTES) throw new Error(`${path} has grown to ${size} bytes`);
});

/** An element forgets an animation that has ended. */
function keepAnimations() {
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    this.travel = animate.apply(this, args);
    return this.travel;
  };
}

/** A screenshot takes too long to catch the message in flight, so its animation is set by hand. */
function holdTravelAt(app, fraction) {
  return app.run((fraction) => {
    const { travel } = document.querySelector(".presentation .flow-traveller");
    travel.pause();
    travel.currentTime = fraction * travel.effect.getTiming().duration;
  }, fraction);
}
