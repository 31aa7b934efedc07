import type { Attempt } from "../backend";
import { formatDuration } from "../widgets/format";
import { selectFrame } from "../workbench/view";
import "./Attempts.css";

/** Each request in the search for a card, and what came of it. */
export function Attempts({ attempts }: { attempts: Attempt[] }) {
  if (attempts.length === 0) return null;
  return (
    <div className="attempts">
      {attempts.map(({ position, url, result, succeeded, took }) => (
        <button key={position} type="button" title={`${url}\n${result}`} onClick={() => selectFrame(position)}>
          <code className="clip">{url}</code>
          <span className="clip" data-tone={succeeded ? "green" : "red"}>
            {result}
          </span>
          <code className="muted">{formatDuration(took)}</code>
        </button>
      ))}
    </div>
  );
}
