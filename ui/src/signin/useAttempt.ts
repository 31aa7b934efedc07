import { useCallback, useEffect, useRef, useState } from "react";
import { backend, type Connected, type RecordingId, type SignInPrompt } from "../backend";
import { reportFailure } from "../widgets/Notices";
import { reconnect, stopWaiting } from "../workbench/navigation";

const POLL_MS = 200;

/** One try at signing in, which may send the user to the browser. It is cancelled when its form goes. */
export function useAttempt(address: string) {
  const [prompt, setPrompt] = useState<SignInPrompt | null>(null);
  const pending = useRef<symbol>(null);

  const cancel = useCallback(() => {
    if (!pending.current) return;
    pending.current = null;
    setPrompt(null);
    stopWaiting();
    backend.cancelSignIn().catch(reportFailure);
  }, []);
  useEffect(() => cancel, [cancel]);

  async function watchForPrompt(attempt: symbol): Promise<void> {
    while (pending.current === attempt) {
      const found = await backend.signInPrompt();
      if (found && pending.current === attempt) {
        setPrompt(found);
        await backend.openLink(found.url);
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /** Resolves to null if it was cancelled, or failed and has said why. */
  async function run(signIn: (recording: RecordingId | null) => Promise<Connected>): Promise<Connected | null> {
    const attempt = Symbol();
    pending.current = attempt;
    watchForPrompt(attempt).catch(reportFailure);
    let signingIn: Promise<Connected> | null = null;
    const arrived = await reconnect(address, (recording) => {
      signingIn = signIn(recording);
      return signingIn;
    });
    if (pending.current !== attempt) return null;
    pending.current = null;
    setPrompt(null);
    return arrived ? signingIn : null;
  }

  return { prompt, run, cancel };
}
