// For tests that share one window, and each have the agent answer in a way of their own.

import { join } from "node:path";
import { projectRoot } from "../support/binaries.mjs";
import { button } from "../support/window.mjs";
import { send } from "../support/workbench.mjs";

/** Sends a message in a new recording, so that nothing of the test before is in sight. */
export async function startFresh(app) {
  await app.click(button("New conversation"));
  await app.waitFor("an empty conversation", () => !document.querySelector("[data-row]"));
  await send(app, "go");
}

/** Runs `check`, and keeps in tests/screenshots how the window looked after it. */
export async function withPicture(t, app, check) {
  try {
    await check();
  } finally {
    // A screenshot is of the last frame that was painted, which may be older than the page.
    await app.run(() => new Promise((painted) => setTimeout(() => requestAnimationFrame(painted), 250)));
    await app.screenshot(join(projectRoot, "tests/screenshots", `${t.name.replace(/\W+/g, "-")}.png`));
  }
}
