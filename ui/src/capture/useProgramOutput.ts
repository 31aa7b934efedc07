import { useEffect, useState } from "react";
import { backend, type ProgramOutput } from "../backend";

const POLL_MILLIS = 500;

/** Follows a program's output until it ends or its capture is stopped. */
export function useProgramOutput(capture: string): ProgramOutput | undefined {
  const [output, setOutput] = useState<ProgramOutput>();
  useEffect(() => {
    let wanted = true;
    async function follow() {
      // The last lines may be read after the ending is known, so it is asked for once more.
      for (let endings = 0; wanted && endings < 2; ) {
        const latest = await backend.programOutput(capture);
        if (wanted) setOutput(latest);
        if (latest.ending !== null) endings++;
        await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
      }
    }
    // It fails once the capture is gone, and what was shown last then stays.
    follow().catch(() => {});
    return () => {
      wanted = false;
    };
  }, [capture]);
  return output;
}
