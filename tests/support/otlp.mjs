// Reads exported spans back with the official protobuf definitions.

import { execFileSync } from "node:child_process";
import { pythonScript } from "./agents.mjs";

/** In the order of their starts. */
export function readSpans(otlp) {
  const [python, ...args] = pythonScript("python-otlp", "read_otlp.py");
  return JSON.parse(execFileSync(python, args, { input: otlp })).sort((a, b) => a.start - b.start);
}
