// Calls to the agent: direct, through a tap, and through mitmproxy. Both proxies record.

import assert from "node:assert/strict";
import { helloRate, pacedDelays } from "./caller.mjs";
import { percentile, repeat, scaledCount, using } from "./measure.mjs";
import { countChunks, newPath, shown, startMitmproxy, startTap, timeCurl } from "./programs.mjs";
import { addsAtMost, atLeastTimes, atMostTimes, count, perSecond, printRow } from "./report.mjs";

/** Resolves to the figures of `measure` for the `direct` way and the `tapped` one, and to the last recording. */
async function directAndTapped(url, measure) {
  let file;
  const figures = await repeat(async () => {
    file = newPath();
    return { direct: await measure(url), tapped: await using(startTap(url, file), (tap) => measure(tap.url)) };
  });
  return { ...figures, file };
}

async function hello(url) {
  const calls = scaledCount(5000);
  const rates = () => directAndTapped(url, (url) => helloRate(url, calls));
  // Node is slow until it has compiled the agent and the caller, which takes some 20,000 calls. Each tap is a new process.
  await rates();
  const { direct, tapped, file } = await rates();
  assert.equal((await shown(file)).tasks.length, calls, "The tap did not record every call");
  const work = "`hello` on 8 connections";
  printRow(work, tapped, { format: perSecond, beside: ["direct", direct] });
  const { peer } = await using(startMitmproxy(url), (proxy) =>
    repeat(async () => ({ peer: await helloRate(proxy.url, scaledCount(1000)) })),
  );
  printRow(work, tapped, { format: perSecond, beside: ["mitmproxy", peer], target: atLeastTimes(10) });
}

async function chunks(url) {
  const events = scaledCount(50_000);
  const text = `chunks ${events}`;
  const { direct, tapped, file } = await directAndTapped(url, (url) => timeCurl(url, text));
  await countChunks(file, events);
  printRow(`\`${text}\`, read by curl`, tapped, { beside: ["direct", direct] });
  const { peer } = await using(startMitmproxy(url), (proxy) =>
    repeat(async () => ({ peer: await timeCurl(proxy.url, text) })),
  );
  printRow(`\`${text}\`, read by curl`, tapped, { beside: ["mitmproxy", peer], target: atMostTimes(1) });
}

function printDelays(work, { direct, tapped }, target) {
  for (const rank of [50, 95]) {
    const beside = ["direct", percentile(direct, rank)];
    printRow(`${work}, event sent to received, p${rank}`, percentile(tapped, rank), { beside, target });
  }
}

async function paced(url) {
  const [events, rate] = [scaledCount(1000), 1000];
  const delays = await directAndTapped(url, (url) => pacedDelays(url, events, rate));
  printDelays(`\`paced ${events} ${rate}\``, delays, addsAtMost(1));
}

/** They are paced so that all are open together. */
async function streams(url) {
  const [STREAMS, events, rate] = [200, scaledCount(100), 50];
  const delays = await directAndTapped(url, async (url) =>
    (await Promise.all(Array.from({ length: STREAMS }, () => pacedDelays(url, events, rate)))).flat(),
  );
  const work = `${STREAMS} streams of \`paced ${events} ${rate}\` at once`;
  printDelays(work, delays);
  printRow(`${work}, chunks recorded in order`, await countChunks(delays.file, events, STREAMS), { format: count });
}

export const tap = { title: "The tap", jobs: { hello, chunks, paced, streams } };
