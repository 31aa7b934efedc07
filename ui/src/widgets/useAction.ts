import { useState } from "react";
import type { Problem } from "../backend";
import { asProblem } from "../backend/problem";

/** Runs what the user asked for, and tells whether it is still running and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  function run(action: () => Promise<unknown>): void {
    setState({ busy: true });
    action().then(
      () => setState({ busy: false }),
      (thrown) => setState({ busy: false, problem: asProblem(thrown) }),
    );
  }
  return { ...state, run };
}
