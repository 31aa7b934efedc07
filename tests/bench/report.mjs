// The Markdown that the benchmark prints.

const unit = (suffix, digits) => (value) =>
  value.toLocaleString("en", { maximumFractionDigits: digits(Math.abs(value)) }) + suffix;

export const millis = unit(" ms", (size) => (size < 10 ? 2 : 0));
export const megabytes = unit(" MB", (size) => (size < 10 ? 1 : 0));
export const perSecond = unit(" a second", () => 0);
export const percent = unit("%", () => 1);
export const count = unit("", () => 0);
const times = unit("×", (size) => (size < 10 ? 2 : 1));

// A target has its `words`, and says whether it `holds` of our figure and of the one beside it.
export const atMost = (limit) => ({ words: (format) => `at most ${format(limit)}`, holds: (ours) => ours <= limit });
export const atMostTimes = (limit) => ({
  words: () => `at most ${times(limit)}`,
  holds: (ours, theirs) => ours <= limit * theirs,
});
export const atLeastTimes = (limit) => ({
  words: () => `at least ${times(limit)}`,
  holds: (ours, theirs) => ours >= limit * theirs,
});
export const fasterBy = (limit) => ({
  words: () => `at least ${times(limit)} faster`,
  holds: (ours, theirs) => ours * limit <= theirs,
  compare: (ours, theirs) => `${times(theirs / ours)} faster`,
});
export const addsAtMost = (limit) => ({
  words: (format) => `at most ${format(limit)} more`,
  holds: (ours, theirs) => ours - theirs <= limit,
  compare: (ours, theirs, format) => `${format(Math.abs(ours - theirs))} ${ours < theirs ? "less" : "more"}`,
});

export const tally = { met: 0, missed: 0, failed: 0 };

const printCells = (...cells) => console.log(`| ${cells.map((cell) => cell || "").join(" | ")} |`);

export function printHeading(title) {
  console.log(`\n### ${title}\n`);
  printCells("Work", "A2A Lens", "Beside", "Ratio", "Target", "Result");
  printCells("---", "---:", "---", "---:", "---", "---");
}

/** `beside` is the name and the figure of a floor or a peer. */
export function printRow(work, ours, { format = millis, beside, target } = {}) {
  const [name, theirs] = beside ?? [];
  if (![ours, theirs ?? 0].every(Number.isFinite)) throw new Error(`No figure for ${work}`);
  const compare = target?.compare ?? (() => times(ours / theirs));
  const result = target && (target.holds(ours, theirs) ? "met" : "missed");
  if (result) tally[result]++;
  printCells(
    work,
    format(ours),
    beside && `${name}: ${format(theirs)}`,
    beside && compare(ours, theirs, format),
    target?.words(format),
    result === "missed" ? "**missed**" : result,
  );
}

export function printFailure(work, error) {
  tally.failed++;
  printCells(work, "", "", "", "", `**failed**: ${error.message.split("\n")[0].replaceAll("|", "\\|")}`);
  console.error(error);
}
