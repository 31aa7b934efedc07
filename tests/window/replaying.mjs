// What the tests of replay and of the library share.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { json } from "../support/cli.mjs";
import { labelled } from "../support/window.mjs";
import { row, send, taskIn } from "../support/workbench.mjs";

export const POSITION = labelled("Position");
export const LIVE = '.timeline-live[aria-pressed="true"]';
export const REWOUND = '.timeline-live[aria-pressed="false"]';

/** The two turns of a reference agent's `ask`. */
export async function askAndAnswer(app, name) {
  await send(app, "ask");
  await app.find('[data-target="answer"]');
  await send(app, name);
  await app.waitForText(row("artifact"), `Hello, ${name}!`);
  await app.find(`${taskIn("completed")} ~ [data-connection="finished"]`);
}

export async function position(app) {
  return app.run((slider) => Number(slider.getAttribute("aria-valuenow")), await app.find(POSITION));
}

/** The last position in the only recording, once the timeline has caught up with it. */
export async function livePosition(app) {
  const folder = join(app.home, "recordings");
  const file = readdirSync(folder).find((name) => name.endsWith(".a2alens"));
  const { position } = await json("show", join(folder, file));
  await app.find(`${POSITION}[aria-valuenow="${position}"]`);
  return position;
}

/** Presses a key on the timeline, and returns the position that it leads to. */
export async function travel(app, keys) {
  const before = await position(app);
  await app.type(POSITION, keys);
  await app.find(`${POSITION}:not([aria-valuenow="${before}"])`);
  return position(app);
}
