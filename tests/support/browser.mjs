// Stands in for the system's browser, and only notes what it is asked to open.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./cli.mjs";
import { waitFor } from "./wait.mjs";

/** `env` is the environment of a program that finds it. `nextUrl` waits for one more to be opened. */
export function stubBrowser() {
  const folder = scratchFolder("browser");
  writeFileSync(join(folder, "xdg-open"), '#!/bin/sh\nprintf "%s\\n" "$*" >> "$0.log"\n', { mode: 0o755 });
  const opened = () => readFileSync(join(folder, "xdg-open.log"), "utf8").split("\n").slice(0, -1);
  let seen = 0;
  return {
    env: { PATH: `${folder}:${process.env.PATH}` },
    opened,
    nextUrl: () => waitFor("the browser", () => opened()[seen]).finally(() => seen++),
  };
}
