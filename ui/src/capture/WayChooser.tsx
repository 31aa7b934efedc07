import { ArrowRight } from "lucide-react";
import { Fragment } from "react";
import type { CaptureSource } from "../backend";
import "./WayChooser.css";

export type Way = CaptureSource["kind"];

/** In each path, A2A Lens is the middle stop. */
const WAYS: { way: Way; name: string; path: string[]; words: string }[] = [
  {
    way: "tap",
    name: "Tap an agent",
    path: ["Callers", "Tap", "Agent"],
    words: "Stands in front of an agent that is running, and records the calls to it, on any binding.",
  },
  {
    way: "program",
    name: "Run a program",
    path: ["Program", "Proxy", "Agents"],
    words: "Starts an agent or a client, and records the calls that it makes, with no address to change.",
  },
];

export function WayChooser({ way: chosen, onChoose }: { way: Way; onChoose: (way: Way) => void }) {
  return (
    <div className="ways-to-capture" role="radiogroup" aria-label="How to capture">
      {WAYS.map(({ way, name, path, words }) => (
        <label key={way} className="way-to-capture">
          <input type="radio" name="way" aria-label={name} checked={way === chosen} onChange={() => onChoose(way)} />
          <strong>{name}</strong>
          <span className="way-path" aria-hidden>
            {path.map((stop, nth) => (
              <Fragment key={stop}>
                {nth > 0 && <ArrowRight />}
                <span data-ours={nth === 1}>{stop}</span>
              </Fragment>
            ))}
          </span>
          <span className="field-hint">{words}</span>
        </label>
      ))}
    </div>
  );
}
