// A message is sent from the command line, which records it.

import { repeat, scaled, scaledCount } from "./measure.mjs";
import { sendArgs, timeCurl, timeHandler, timeLens } from "./programs.mjs";
import { fasterBy, printRow } from "./report.mjs";

const workOf = (text) => `\`${text}\`, \`send --stream --record\``;

/** Prints a workload's time beside curl's, and resolves to it. */
export async function compareCommand(url, text, runs) {
  const run = async () => ({ curl: await timeCurl(url, text), time: await timeLens(sendArgs(url, text)) });
  const { time, curl } = await repeat(run, runs);
  printRow(workOf(text), time, { beside: ["curl", curl] });
  return time;
}

const job = (text, againstHandler) => async (url) => {
  // The agent builds a large payload on the first request for it.
  await timeCurl(url, text);
  const time = await compareCommand(url, text);
  if (!againstHandler) return;
  printRow(workOf(text), time, { beside: ["Handler", await timeHandler(url, text)], target: againstHandler });
};

export const cli = {
  title: "The command line",
  jobs: {
    chunks: job(`chunks ${scaledCount(50_000)}`, fasterBy(10)),
    statuses: job(`statuses ${scaledCount(50_000)}`),
    image: job(`image ${scaled(25)}`),
    json: job(`json ${scaled(10)}`),
  },
};
