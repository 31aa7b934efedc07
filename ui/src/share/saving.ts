import { reportSuccess } from "../widgets/Notices";

/** Takes a save dialog's outcome, and returns whether anything was saved. */
export function confirmSaved(path: string | null): boolean {
  if (path !== null) reportSuccess(`Saved ${path}`);
  return path !== null;
}
