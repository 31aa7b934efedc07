// What the tests of faults share: a stream whose every word can be accounted for, and ways to cramp a program.

import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "./cli.mjs";
import { chunk, event, status, task } from "./scripted-agent.mjs";

const folder = scratchFolder("cramped");

/** A program that runs `binary` in its own place, after the shell's words in `prefix`. */
function wrapped(binary, prefix) {
  const path = join(folder, randomUUID());
  writeFileSync(path, `#!/bin/sh\n${prefix} '${binary}' "$@"\n`, { mode: 0o755 });
  return path;
}

/** A write that would take a file past `bytes` fails, as on a full disk. */
export const withFullDisk = (binary, bytes) => wrapped(binary, `trap '' XFSZ; exec prlimit --fsize=${bytes}`);

export const withMemoryCap = (binary, bytes) => wrapped(binary, `exec prlimit --data=${bytes}`);

/** Root gives up its right to ignore permissions, so that a read-only folder is one for it too. */
export const heedingPermissions = (binary) =>
  process.getuid() === 0 ? wrapped(binary, "exec setpriv --bounding-set=-dac_override") : binary;

/** Numbers from 0 up to 1, the same for the same seed (Park and Miller's generator). */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Answers with "w1 w2 w3 …" in bursts, until there are `count` words or the caller has gone. */
export async function countAloud(call, count, padding = "") {
  call.begin({ task: task("WORKING") });
  for (let word = 1; word <= count && !call.response.destroyed; word++) {
    call.response.write(call.withId(event(chunk(`w${word} ${padding}`, { append: word > 1 }))));
    if (word % 5 === 0) await sleep(1);
  }
  call.response.end(call.withId(event(status("COMPLETED"))));
}

/** The numbers of the whole words of `countAloud` in a text. */
export const counted = (text) => [...text.matchAll(/\bw(\d+)\s/g)].map(([, number]) => Number(number));

export const oneTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
