// Loads of other shapes than one long stream of short chunks.

import { writeFileSync } from "node:fs";
import { button, labelled } from "../support/window.mjs";
import { choose } from "../window/controls.mjs";
import { CROWD, crowdHar } from "../window/crowd.mjs";
import { helloRate } from "./caller.mjs";
import { compareCommand } from "./cli.mjs";
import { COMMANDS } from "./files.mjs";
import { compareSend, printGap } from "./live.mjs";
import { repeat, scaled, scaledCount, using } from "./measure.mjs";
import { countChunks, newPath, record, sendArgs, startLens, startTap, timeLens } from "./programs.mjs";
import { count, printRow } from "./report.mjs";
import { LAST_TEXT, restartWith, settle, timeClick, timeOpen, timeSend, withWindow } from "./windows.mjs";

async function flow() {
  const har = newPath("har");
  writeFileSync(har, crowdHar());
  const rowsOf = (view) => ["present", `${labelled(`${view} diagram`)} .flow-row`];
  const views = [
    ["Flow", ["present", ".flow-node[data-state]", CROWD.length]],
    ["Sequence", rowsOf("Sequence")],
    ["Waterfall", rowsOf("Waterfall")],
  ];
  const times = await repeat(() =>
    withWindow([har], async (app) => {
      await app.find("[data-row]");
      await settle(app);
      const times = {};
      for (const [view, goal] of views) times[view] = (await timeClick(app, button(view), goal)).time;
      return times;
    }),
  );
  for (const [view] of views) printRow(`${CROWD.length} agents and 500 calls, click on ${view} to drawn`, times[view]);
}

async function tasks(url) {
  const calls = scaledCount(1000);
  const name = `${count(calls)} tasks`;
  async function make() {
    const file = newPath();
    await using(startTap(url, file), (tap) => helloRate(tap.url, calls));
    return file;
  }
  const file = await make();
  const { time, longestGap } = await repeat(() =>
    withWindow([], async (app) => {
      await restartWith(app, file);
      return timeOpen(app, "hello", LAST_TEXT);
    }),
  );
  printRow(`${name}, open in the window`, time);
  printGap(name, longestGap);
  for (const run of Object.values(COMMANDS)) await run(name, make);
}

const stream = (text, runs) => async (url) => {
  await compareCommand(url, text, runs);
  await compareSend(url, text, { runs });
};

/** The load agent has no gRPC, so a stand-in serves its answer, over both bindings. */
async function grpc(url) {
  const events = scaledCount(50_000);
  const text = `chunks ${events}`;
  await using(startLens("serve", await record(url, text), "--instant"), async (standIn) => {
    let file;
    const send = (binding) => {
      file = newPath();
      return timeLens(sendArgs(standIn.url, text, file), "--transport", binding);
    };
    const times = await repeat(async () => ({ jsonrpc: await send("jsonrpc"), grpc: await send("grpc") }));
    await countChunks(file, events);
    printRow(`\`${text}\` over gRPC, \`send --stream --record\``, times.grpc, { beside: ["JSON-RPC", times.jsonrpc] });

    const { time, longestGap } = await repeat(() =>
      withWindow([standIn.url], async (app) => {
        await choose(app, "Interface", "A2A 1.0 · gRPC");
        await app.waitForText(labelled("Interface"), "gRPC");
        return timeSend(app, text);
      }),
    );
    printRow(`\`${text}\` over gRPC, send to last text on screen`, time);
    printGap(`\`${text}\` over gRPC`, longestGap);
  });
}

export const shapes = {
  title: "Other shapes",
  jobs: {
    flow,
    tasks,
    // Nearly a million events, so it is run once.
    markdown: stream(`markdown ${scaled(5)}`, 1),
    chinese: stream(`chinese ${scaledCount(50_000)}`),
    grpc,
  },
};
