import type { Problem } from "../backend";

/** A problem that the UI finds itself, to be thrown as the backend's are. */
export function refusal(title: string, cause: string, remedy: string): Problem {
  return { kind: "input", title, cause, remedy, evidence: null, fixes: [] };
}
