import type { Problem } from "./bindings";

/** The backend throws problems; anything else that is thrown is a fault in the window. */
export function asProblem(thrown: unknown): Problem {
  if (typeof thrown === "object" && thrown !== null && "remedy" in thrown) return thrown as Problem;
  return {
    kind: "input",
    title: "Something went wrong in A2A Lens",
    cause: String(thrown),
    remedy: "Try again. What was recorded is not affected.",
    evidence: null,
    fixes: [],
  };
}
