// Retakes the picture in the README, from the demo in the real window.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { projectRoot } from "./support/binaries.mjs";
import { openWindow } from "./support/window.mjs";
import { decodedImage, drawnPage, playDemo, row } from "./support/workbench.mjs";

const path = join(projectRoot, "docs/images/workbench.png");
const app = await openWindow();
try {
  // Tall enough for the whole conversation.
  await app.resize(1440, 1100);
  await playDemo(app, "Asia-Pacific");
  await decodedImage(app);
  await drawnPage(app);
  await app.click(`${row("artifact")} time`);
  // The inspector follows the selection, and scroll bars fade.
  await sleep(2000);
  await app.screenshot(path);
  console.log(`Wrote ${path}`);
} finally {
  await app.close();
}
