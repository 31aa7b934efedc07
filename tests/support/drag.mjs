// Drags a file onto the window from another program, with the X server's own drag and drop.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startProcess } from "./processes.mjs";
import { waitFor } from "./wait.mjs";

/** `whileHeld` runs before the file is let go, in the middle of the window. */
export async function dropFile(app, path, whileHeld) {
  const program = join(app.home, "drag-source");
  const gtk = execFileSync("pkg-config", ["--cflags", "--libs", "gtk+-3.0"], { encoding: "utf8" }).trim().split(/\s+/);
  execFileSync("cc", [join(import.meta.dirname, "drag-source.c"), "-o", program, ...gtk]);
  const source = startProcess(program, [path], { DISPLAY: app.display, GDK_BACKEND: "x11", NO_AT_BRIDGE: "1" });
  try {
    const from = await app.xdotool("search", "--sync", "--onlyvisible", "--name", "^Drag source$");
    await app.xdotool("mousemove", "--window", from, 100, 100, "sleep", 0.3, "mousedown", 1);
    for (const [x, y] of [
      [1460, 1060],
      [1420, 1020],
      [700, 320],
      [650, 310],
      [600, 300],
    ]) {
      await app.xdotool("mousemove", x, y, "sleep", 0.2);
    }
    await whileHeld();
    await app.xdotool("mouseup", 1);
    await waitFor("the drop", () => source.output().includes("Drag ended"));
  } finally {
    await source.stop();
  }
}
