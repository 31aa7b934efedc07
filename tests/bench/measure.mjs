// Sizes, repetition and statistics.

export const RUNS = Number(process.env.BENCH_RUNS ?? 3);

const FULL_EVENTS = 100_000;
export const EVENTS = Number(process.env.BENCH_EVENTS ?? FULL_EVENTS);
export const IS_FULL_SIZE = EVENTS === FULL_EVENTS;

/** Every size shrinks with BENCH_EVENTS. */
export const scaled = (size) => (size * EVENTS) / FULL_EVENTS;
export const scaledCount = (count) => Math.max(2, Math.round(scaled(count)));

/** By nearest rank. */
export const percentile = (values, percent) =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * Calls `run` again and again, and merges the figures that it names: a number becomes its median, and a list of
 * samples is pooled. A floor that is measured in the same call meets the same weather as what it is compared with.
 */
export async function repeat(run, times = RUNS) {
  const runs = [];
  while (runs.length < times) runs.push(await run());
  const merge = (values) => (Array.isArray(values[0]) ? values.flat() : percentile(values, 50));
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, merge(runs.map((figures) => figures[name]))]));
}

/** Runs `use` on something that is starting, and then ends it, whatever happens. */
export async function using(starting, use) {
  const started = await starting;
  try {
    return await use(started);
  } finally {
    await started.close();
  }
}
