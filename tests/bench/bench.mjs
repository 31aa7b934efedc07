// Times the window and the command line on the load agent's workloads, and prints medians as a Markdown table.
// curl reads the same stream in the same run, as the floor. For a tiny workload, its time is mostly its own start.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { startLoadAgent } from "../support/agents.mjs";
import { cliBinary } from "../support/binaries.mjs";
import { PATIENCE_MS } from "../support/wait.mjs";
import { timeWindow } from "./time-window.mjs";

const RUNS = 5;

const WORKLOADS = [
  { text: "chunks 10000", until: "last text on screen" },
  { text: "chunks 50000", until: "last text on screen" },
  { text: "statuses 50000", until: "last text on screen" },
  { text: "image 25", until: "image decoded" },
  { text: "pdf 2", until: "first page drawn" },
  { text: "pdf 1000", until: "first page drawn" },
  { text: "json 10", until: "tree browsable" },
];

async function timeProgram(program, args) {
  const start = performance.now();
  const child = spawn(program, args, { stdio: ["ignore", "ignore", "inherit"], timeout: PATIENCE_MS });
  const [code, signal] = await once(child, "exit");
  if (code !== 0) throw new Error(`${program} ended with ${signal ?? code}`);
  return performance.now() - start;
}

function timeCurl(url, text) {
  const message = { messageId: "bench", role: "ROLE_USER", parts: [{ text }] };
  const call = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { message } });
  return timeProgram("curl", ["--silent", "--show-error", "--fail", "--noproxy", "*", "--data", call, url]);
}

async function measure(url, { text, until }) {
  // The agent builds a large payload on the first request for it.
  await timeCurl(url, text);
  const runs = [];
  while (runs.length < RUNS) {
    runs.push({
      curl: await timeCurl(url, text),
      cli: await timeProgram(cliBinary, ["send", "-a", url, "--text", text, "--stream"]),
      ...(await timeWindow(url, text, until)),
    });
  }
  return (figure) => runs.map((run) => run[figure]).sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const millis = (time) => `${Math.round(time).toLocaleString("en")} ms`;

const agent = await startLoadAgent();
console.log(`Medians of ${RUNS} runs, each in a new window under Xvfb, on ${cpus().length} × ${cpus()[0].model}.\n`);
printRow("Workload", "curl", "Command line", "× curl", "Window, until", "Window", "× curl", "Longest frame gap");
printRow("---", "---:", "---:", "---:", "---", "---:", "---:", "---:");
for (const workload of WORKLOADS.filter(({ text }) => text.includes(process.argv[2] ?? ""))) {
  const median = await measure(agent.url, workload);
  const againstCurl = (figure) => [millis(median(figure)), (median(figure) / median("curl")).toFixed(1)];
  printRow(
    `\`${workload.text}\``,
    millis(median("curl")),
    ...againstCurl("cli"),
    workload.until,
    ...againstCurl("shown"),
    millis(median("longestGap")),
  );
}
await agent.stop();
