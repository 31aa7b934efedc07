// Times A2A Lens beside its floors and peers, and prints Markdown tables that say which targets are met.
//
// A job is named by its table and its own words, such as "tap chunks", and is run if it has every word that is given.
// BENCH_RUNS and BENCH_EVENTS make a run shorter. The exit code is 1 if a job failed; a missed target is no failure.

import { availableParallelism, cpus } from "node:os";
import { startLoadAgent } from "../support/agents.mjs";
import { cli } from "./cli.mjs";
import { files } from "./files.mjs";
import { footprint } from "./footprint.mjs";
import { growth } from "./growth.mjs";
import { live } from "./live.mjs";
import { IS_FULL_SIZE, RUNS } from "./measure.mjs";
import { emptyScratch } from "./programs.mjs";
import { replay } from "./replay.mjs";
import { printFailure, printHeading, tally } from "./report.mjs";
import { shapes } from "./shapes.mjs";
import { tap } from "./tap.mjs";

const TABLES = { live, cli, footprint, replay, tap, files, shapes, growth };

const jobs = Object.entries(TABLES).flatMap(([table, { title, jobs }]) =>
  Object.entries(jobs).map(([words, run]) => ({ name: `${table} ${words}`, title, run })),
);
const words = process.argv.slice(2).flatMap((argument) => argument.split(" "));
const picked = jobs.filter(({ name }) => words.every((word) => name.split(" ").includes(word)));
if (picked.length === 0) {
  console.error(`No job has all of these words. The jobs are:\n${jobs.map(({ name }) => `  ${name}`).join("\n")}`);
  process.exit(2);
}

const date = new Date().toISOString().slice(0, 10);
console.log(`${date}, on ${availableParallelism()} × ${cpus()[0].model}, under Xvfb. Runs to each median: ${RUNS}.`);
if (!IS_FULL_SIZE) console.log("BENCH_EVENTS has changed the sizes, and the targets are meant for the usual ones.");

const agent = await startLoadAgent();
for (const [index, { name, title, run }] of picked.entries()) {
  if (title !== picked[index - 1]?.title) printHeading(title);
  await run(agent.url).catch((error) => printFailure(name, error));
  emptyScratch();
}
await agent.stop();

const seconds = Math.round(performance.now() / 1000);
console.log(
  `\nTargets met: ${tally.met}. Missed: ${tally.missed}. Jobs that failed: ${tally.failed}. Took ${seconds} s.`,
);
if (tally.failed > 0) process.exitCode = 1;
