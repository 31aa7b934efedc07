const counts = new Intl.NumberFormat("en");

export function formatCount(count: number): string {
  return counts.format(count);
}

/** "1 part", "1,200 parts". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** In powers of 1000: "412 B", "1.8 kB", "33 MB". */
export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  let value = bytes / 1000;
  let unit = "kB";
  for (const larger of ["MB", "GB"]) {
    if (value < 999.5) break;
    value /= 1000;
    unit = larger;
  }
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${unit}`;
}

/** "12 ms", "8.4 s", "2 min 5 s", "3 h 20 min". */
export function formatDuration(millis: number): string {
  if (millis > 0 && millis < 0.95) return `${Math.max(millis, 0.1).toFixed(1)} ms`;
  if (millis < 999.5) return `${Math.round(millis)} ms`;
  if (millis < 59_950) return `${(millis / 1000).toFixed(1)} s`;
  const seconds = Math.round(millis / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  const minutes = Math.round(seconds / 60);
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** A time since the start of a task, in one unit so that a column of them can be compared: "0.91 s". */
export function formatOffset(millis: number): string {
  return `${(millis / 1000).toFixed(millis < 100_000 ? 2 : 0)} s`;
}

/** Local time to the millisecond: "14:02:07.315". */
export function formatClock(epochMillis: number): string {
  const date = new Date(epochMillis);
  return `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, "0")}`;
}

/** The time of day for today, otherwise the date. */
export function formatWhen(epochMillis: number): string {
  const date = new Date(epochMillis);
  if (date.toDateString() === new Date().toDateString()) return date.toTimeString().slice(0, 5);
  return date.toLocaleDateString("en", { month: "short", day: "numeric" });
}

/** Both ends of a long identifier: "7f3a…c1". */
export function shortId(id: string): string {
  const characters = [...id];
  return characters.length <= 9 ? id : `${characters.slice(0, 4).join("")}…${characters.slice(-2).join("")}`;
}
