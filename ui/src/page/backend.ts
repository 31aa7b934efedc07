// The backend of an exported page: it answers the read-only queries from what is embedded. The commands that are
// missing here belong to controls that `READ_ONLY` hides.

import { pageOf } from "../backend/pageOf";
import type { backend as windowBackend } from "../backend/tauri";
import { refusal } from "../widgets/refusal";
import { contentUrl, download, textPage, visibleJsonRows } from "./contents";
import { contentBytes, embedded } from "./embedded";
import { advance, positionAt, step, stopAt } from "./stops";

export const READ_ONLY = true;

const at = (position: number | null) => stopAt(embedded().stops, position);

export const backend = {
  onChange: () => () => {},
  cancelLongWork: async () => null,

  title: async () => embedded().title,
  notes: async () => embedded().notes,

  async overview(_, position) {
    const { overview } = at(position);
    // The position is the one asked for, so that notes and frames between two stops can be reached.
    return { ...overview, position: Math.min(position ?? Infinity, overview.lastPosition), live: false };
  },
  conversation: async (_, position, window) => pageOf(at(position).conversation, window),
  async rowOfTask(_, position, task) {
    const index = at(position).conversation.findIndex((row) => row.task === task && row.body.kind === "heading");
    return index < 0 ? null : index;
  },
  task: async (_, position, task) => at(position).tasks.find((view) => view.task === task) ?? null,
  async frame(_, __, position) {
    const frame = embedded().frames[position - 1];
    if (!frame) throw refusal("No such frame", `This page does not hold frame ${position}.`, "");
    return frame;
  },

  async timeline(_, position, window) {
    const { timeline } = at(position);
    return { ...timeline, lanes: pageOf(timeline.lanes.items, window) };
  },
  positionAt: async (_, axis) => positionAt(embedded().stops, axis),
  step: async (_, position, stride, forward) => step(embedded().stops, position, stride, forward),
  advance: async (_, from, by, skipSilences) => advance(embedded().stops, from, by, skipSilences),

  // A long recording has more steps than stops, so each step brings its own graph.
  flowGraph: async (_, position) =>
    embedded().steps.find(([step]) => step.message.position === position)?.[1] ?? at(position).graph,
  flowSequence: async (_, position, window) => pageOf(at(position).sequence, window),
  async flowWaterfall(_, position, window) {
    const { waterfall } = at(position);
    return { ...waterfall, rows: pageOf(waterfall.rows.items, window) };
  },
  async presentation(_, __, window) {
    const page = pageOf(embedded().steps, window);
    return { ...page, items: page.items.map(([step]) => step) };
  },

  contentUrl: (_, content) => contentUrl(content),
  thumbnailUrl: (_, content) => contentUrl(content),
  jsonRows: async (_, content, toggled, window) => pageOf(visibleJsonRows(content, toggled), window),
  textPage: async (_, content, page) => textPage(content, page),

  // Saving gives no path: the browser tells where the file went.
  async saveContent(_, content, filename) {
    download(contentBytes(content), filename);
    return null;
  },

  async openLink(url) {
    if (!/^https?:\/\//i.test(url)) throw refusal("This link is not opened", url, "Only http and https links are.");
    open(url, "_blank", "noopener,noreferrer");
    return null;
  },
} satisfies Partial<typeof windowBackend>;
