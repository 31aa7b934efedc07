// Retakes the picture in the README, from the demo in the real window.

import { join } from "node:path";
import { projectRoot } from "./support/binaries.mjs";
import { openWindow } from "./support/window.mjs";
import { decodedImage, drawnPage, playDemo, row } from "./support/workbench.mjs";

const path = join(projectRoot, "docs/images/workbench.png");
const app = await openWindow();
try {
  await playDemo(app, "Asia-Pacific");
  await decodedImage(app);
  await drawnPage(app);
  await app.click(`${row("artifact")} time`);
  await app.waitForText('[aria-label="Frame"] [role="tree"]', "artifactUpdate");
  await app.screenshot(path);
  console.log(`Wrote ${path}`);
} finally {
  await app.close();
}
