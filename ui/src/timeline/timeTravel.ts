import { READ_ONLY } from "../backend";
import type { ActionGroup, KeyedAction } from "../workbench/actions";
import { changeSpeed, step, stepToNote, togglePlaying, travel, usePlayback } from "./playback";
import { focusScrubber } from "./Scrubber";

export const TRAVEL = {
  focus: { name: "Go to the timeline", keys: ["Mod+J"], run: focusScrubber },
  play: { name: "Play or pause", keys: ["Space", "P"], run: togglePlaying },
  previousEvent: { name: "Previous event", keys: ["←"], run: () => step("event", false) },
  nextEvent: { name: "Next event", keys: ["→"], run: () => step("event", true) },
  previousState: { name: "Previous state change", keys: ["Shift+←"], run: () => step("state", false) },
  nextState: { name: "Next state change", keys: ["Shift+→"], run: () => step("state", true) },
  previousNote: { name: "Previous bookmark", keys: ["["], run: () => stepToNote(false) },
  nextNote: { name: "Next bookmark", keys: ["]"], run: () => stepToNote(true) },
  start: { name: "Go to the start", keys: ["Home"], run: () => travel(() => 1) },
  live: { name: READ_ONLY ? "Go to the end" : "Go live", keys: ["End", "L"], run: () => travel(() => Infinity) },
  slower: { name: "Slower", keys: ["-"], run: () => changeSpeed(-1) },
  faster: { name: "Faster", keys: ["+", "="], run: () => changeSpeed(1) },
  skipSilences: {
    name: "Skip silences",
    keys: ["S"],
    run: () => usePlayback.setState(({ skipSilences }) => ({ skipSilences: !skipSilences })),
  },
} satisfies Record<string, KeyedAction>;

export const TIME_TRAVEL: ActionGroup = { title: "Time travel", actions: Object.values(TRAVEL) };
