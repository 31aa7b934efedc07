import { LoaderCircle } from "lucide-react";
import { create } from "zustand";
import { backend } from "../backend";
import { Button } from "./Button";
import { reportFailure } from "./Notices";
import "./Progress.css";

interface ProgressProps {
  /** Such as "Searching…". */
  text: string;
  onStop: () => void;
}

export function Spinner() {
  return (
    <span className="spinner unless-quick">
      <LoaderCircle aria-hidden />
    </span>
  );
}

/** Says what is being waited for. */
export function Progress({ text, onStop }: ProgressProps) {
  function cancel() {
    onStop();
    backend.cancelLongWork().catch(reportFailure);
  }
  return (
    <div className="progress unless-quick" role="status">
      <Spinner />
      <span className="clip" title={text}>
        {text}
      </span>
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}

const useWaits = create<{ waits: (ProgressProps & { serial: number })[] }>(() => ({ waits: [] }));
let latestSerial = 0;

/** Shows progress over the window until the returned function is called, or the user cancels. */
export function showProgress(text: string, onStop?: () => void): () => void {
  const serial = ++latestSerial;
  const end = () => useWaits.setState(({ waits }) => ({ waits: waits.filter((wait) => wait.serial !== serial) }));
  function stop() {
    end();
    onStop?.();
  }
  useWaits.setState(({ waits }) => ({ waits: [...waits, { serial, text, onStop: stop }] }));
  return end;
}

/** Reports a failure, unless the user caused it by cancelling. */
export async function withProgress(text: string, work: (cancelled: AbortSignal) => Promise<unknown>): Promise<void> {
  const controller = new AbortController();
  const end = showProgress(text, () => controller.abort());
  await work(controller.signal).catch((thrown) => controller.signal.aborted || reportFailure(thrown));
  end();
}

export function ProgressHost() {
  const waits = useWaits(({ waits }) => waits);
  return (
    <div className="progress-host">
      {waits.map(({ serial, ...wait }) => (
        <Progress key={serial} {...wait} />
      ))}
    </div>
  );
}
