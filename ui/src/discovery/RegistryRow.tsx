import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { RegistryEntry } from "../backend";
import { Button } from "../widgets/Button";
import { ProblemView } from "../widgets/ProblemView";
import { Tags } from "../widgets/Tags";

interface RegistryRowProps {
  entry: RegistryEntry;
  onTag: (tag: string) => void;
  onConnect: () => void;
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

export function RegistryRow({ entry, onTag, onConnect }: RegistryRowProps) {
  const { description, skills, warning } = entry;
  const [asking, setAsking] = useState(false);
  const place = entry.endpoint ?? entry.card ?? "";
  const name = entry.name || place;
  return (
    // biome-ignore lint/a11y/useSemanticElements: the virtual list puts its own boxes between a list and its items
    <div className="registry-entry" role="listitem">
      <div className="registry-entry-heading">
        <h3 className="clip">{name}</h3>
        <span className="muted clip">{entry.interface}</span>
        <code className="muted clip" title={place}>
          {place}
        </code>
        <Button
          icon={warning ? TriangleAlert : undefined}
          aria-label={`Connect to ${name}`}
          disabled={asking}
          onClick={warning ? () => setAsking(true) : onConnect}
        >
          Connect
        </Button>
      </div>
      {description && (
        <p className="clip" title={description}>
          {description}
        </p>
      )}
      {skills.length > 0 && <p className="field-hint clip">Skills: {skills.join(", ")}</p>}
      <Tags tags={entry.tags} onChoose={onTag} />
      {asking && warning && (
        <ProblemView
          tone="amber"
          problem={{ title: "Connect to this address?", cause: warning, remedy: "Do so only if you expect it there." }}
        >
          <div className="form-row registry-answers" ref={reveal}>
            <Button onClick={onConnect}>Connect anyway</Button>
            <Button onClick={() => setAsking(false)}>Cancel</Button>
          </div>
        </ProblemView>
      )}
    </div>
  );
}
