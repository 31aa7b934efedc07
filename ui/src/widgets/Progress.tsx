import { LoaderCircle } from "lucide-react";
import { create } from "zustand";
import { Button } from "./Button";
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
  return (
    <div className="progress unless-quick" role="status">
      <Spinner />
      <span className="clip" title={text}>
        {text}
      </span>
      <Button onClick={onStop}>Stop waiting</Button>
    </div>
  );
}

const useWaits = create<{ waits: (ProgressProps & { serial: number })[] }>(() => ({ waits: [] }));
let latestSerial = 0;

/** Shows progress over the window until the returned function is called, or the user stops waiting. */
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

/** For work that goes on, and reports how it ended, even if the user stops waiting. */
export function withProgress<T>(text: string, work: Promise<T>): Promise<T> {
  return work.finally(showProgress(text));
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
