// For tests that share one window, and each have the agent answer in a way of their own.

import { newConversation, picturePath, send } from "../support/workbench.mjs";

/** Sends a message in a new recording, so that nothing of the test before is in sight. */
export async function startFresh(app) {
  await newConversation(app);
  await send(app, "go");
}

/** Runs `check`, and keeps in tests/screenshots how the window looked after it. */
export async function withPicture(t, app, check) {
  try {
    await check();
  } finally {
    // A screenshot is of the last frame that was painted, which may be older than the page.
    await app.run(() => new Promise((painted) => setTimeout(() => requestAnimationFrame(painted), 250)));
    await app.screenshot(picturePath(t));
  }
}
