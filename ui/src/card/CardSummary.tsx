import { Braces, Check, ExternalLink, Minus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type Capabilities, type Card, type CardView, type Interface, type RecordingId } from "../backend";
import { JsonTree } from "../parts";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { plural } from "../widgets/format";
import { reportFailure } from "../widgets/Notices";
import { selectFrame } from "../workbench/view";
import { Tags } from "./SkillEntry";
import "./CardSummary.css";

const CAPABILITIES: [keyof Capabilities, string][] = [
  ["streaming", "Streaming"],
  ["pushNotifications", "Push notifications"],
  ["extendedCard", "Extended card"],
  ["stateTransitionHistory", "State history"],
];

interface CardSummaryProps {
  recording: RecordingId;
  view: CardView;
  inUse: Interface | null;
}

export function CardSummary({ recording, view, inUse }: CardSummaryProps) {
  const { card } = view;
  const [showsJson, setShowsJson] = useState(false);
  return (
    <>
      <header className="card-identity">
        {/* An initial, never the card's icon: loading that would tell its host who is looking. */}
        <div className="card-initial" aria-hidden>
          {[...card.name][0]}
        </div>
        <div className="card-title">
          <h1>{card.name}</h1>
          <div className="card-byline">
            {card.version && <span>Version {card.version}</span>}
            {card.provider && <Link url={card.provider.url} text={card.provider.organization} />}
            {card.documentationUrl && <Link url={card.documentationUrl} text="Documentation" />}
          </div>
        </div>
        <Button variant="quiet" onClick={() => selectFrame(view.position)}>
          Show frame
        </Button>
        <Button icon={Braces} onClick={() => setShowsJson(true)}>
          JSON
        </Button>
      </header>
      {card.description && <p className="card-description">{card.description}</p>}
      <Facts card={card} inUse={inUse} />
      {showsJson && (
        <Dialog title={`${card.name}: agent card`} onClose={() => setShowsJson(false)}>
          <JsonTree recording={recording} content={view.json} />
        </Dialog>
      )}
    </>
  );
}

function Facts({ card, inUse }: { card: Card; inUse: Interface | null }) {
  const requirements = card.securityRequirements.map((together) =>
    together.map(({ scheme, scopes }) => (scopes.length ? `${scheme} (${scopes.join(", ")})` : scheme)).join(" and "),
  );
  return (
    <dl className="card-facts">
      <Fact name="Interfaces">
        {card.interfaces.map(({ url, label, tenant }) => (
          <Line key={`${label} ${url} ${tenant}`} note={tenant && `Tenant ${tenant}`}>
            <span>{label}</span>
            <code className="muted">{url}</code>
            {url === inUse?.url && label === inUse.label && tenant === inUse.tenant && <Badge text="in use" />}
          </Line>
        ))}
      </Fact>
      <Fact name="Capabilities">
        <div className="card-capabilities">
          {CAPABILITIES.map(([key, name]) => (
            <span key={key} data-offered={card.capabilities[key]}>
              {card.capabilities[key] ? <Check aria-label="Offered:" /> : <Minus aria-label="Not offered:" />}
              {name}
            </span>
          ))}
        </div>
      </Fact>
      <Fact name="Extensions">
        {card.extensions.map(({ uri, description, required }) => (
          <Line key={uri} note={description}>
            <code>{uri}</code>
            {required && <Badge text="required" />}
          </Line>
        ))}
      </Fact>
      <Fact name="Security">
        {card.securitySchemes.map(({ name, summary, description }) => (
          <Line key={name} note={description}>
            <code>{name}</code>
            <span>{summary}</span>
          </Line>
        ))}
        {requirements.length > 0 && <p>Needs {requirements.map((needed) => needed || "nothing").join(", or ")}</p>}
      </Fact>
      <Fact name="Accepts">{card.inputModes.length > 0 && <Tags tags={card.inputModes} />}</Fact>
      <Fact name="Produces">{card.outputModes.length > 0 && <Tags tags={card.outputModes} />}</Fact>
      {card.signatureCount > 0 && <Fact name="Signed">{plural(card.signatureCount, "signature")}, not verified</Fact>}
    </dl>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Line({ note, children }: { note: string | null; children: ReactNode }) {
  return (
    <div>
      <div className="card-line">{children}</div>
      {note && <p className="muted">{note}</p>}
    </div>
  );
}

function Badge({ text }: { text: string }) {
  return (
    <span className="pill" data-tone="accent">
      {text}
    </span>
  );
}

function Link({ url, text }: { url: string | null; text: string | null }) {
  if (url === null) return <span>{text}</span>;
  return (
    <button type="button" className="card-link" title={url} onClick={() => backend.openLink(url).catch(reportFailure)}>
      {text ?? url} <ExternalLink aria-hidden />
    </button>
  );
}
