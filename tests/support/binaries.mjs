// Where the programs under test are. Nothing here builds them; `./dev test` does that first.

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

const target = resolve(projectRoot, process.env.CARGO_TARGET_DIR ?? "target");
const folder = resolve(process.env.A2A_LENS_BIN_DIR ?? join(target, "debug"));

export const cliBinary = join(folder, "a2a-lens");
export const desktopBinary = join(folder, "a2a-lens-desktop");
export const emptyWindowBinary = join(folder, "examples/empty-window");
