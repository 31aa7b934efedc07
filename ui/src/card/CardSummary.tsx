import { Braces, Check, ExternalLink, Minus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend, type Capabilities, type CardView, type Interface, type RecordingId } from "../backend";
import { CheckButton } from "../check/CheckDialog";
import { Diagnosis } from "../connection/Diagnosis";
import { changeOptions, firstLike, isSpoken, switchTo, useOptions, withExtension } from "../connection/options";
import { showSignIn } from "../signin/SignInDialog";
import { requirementWords } from "../signin/ways";
import { Button } from "../widgets/Button";
import { useAction } from "../widgets/Form";
import { reportFailure } from "../widgets/Notices";
import { selectFrame } from "../workbench/view";
import { CardJsonDialog } from "./CardJsonDialog";
import { SignatureFacts } from "./SignatureFacts";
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
  address: string;
  view: CardView;
  inUse: Interface | null;
  /** Goes between the description and the facts. */
  children: ReactNode;
}

export function CardSummary({ recording, address, view, inUse, children }: CardSummaryProps) {
  const { card } = view;
  const [showsJson, setShowsJson] = useState(false);
  const extending = useAction();
  return (
    <>
      <header className="card-identity">
        {/* An initial, never the card's icon: loading that would tell its host who is looking. */}
        <div className="card-initial" aria-hidden>
          {[...card.name][0]}
        </div>
        <div className="card-title">
          <h1 title={card.name}>{card.name}</h1>
          <div className="card-byline">
            {card.version && <span>Version {card.version}</span>}
            {card.provider && <Link url={card.provider.url} text={card.provider.organization} />}
            {card.documentationUrl && <Link url={card.documentationUrl} text="Documentation" />}
            {view.extended && <Badge text="extended card" />}
            {card.capabilities.extendedCard && !view.extended && (
              <button
                type="button"
                className="card-link"
                title="Ask for the card that the agent shows to callers it knows"
                disabled={extending.busy}
                onClick={() => extending.run(() => backend.extendedCard(recording, address))}
              >
                Get extended card
              </button>
            )}
          </div>
        </div>
        <div className="form-row">
          <CheckButton address={address} />
          <Button icon={Braces} onClick={() => setShowsJson(true)}>
            JSON
          </Button>
          <Button variant="quiet" onClick={() => selectFrame(view.position)}>
            Show frame
          </Button>
        </div>
      </header>
      {extending.problem && (
        <div className="card-failure" role="alert">
          <Diagnosis problem={extending.problem} address={address} onShowFrame={selectFrame} />
        </div>
      )}
      {card.description && <p className="card-description">{card.description}</p>}
      {children}
      <Facts recording={recording} address={address} view={view} inUse={inUse} />
      {showsJson && <CardJsonDialog recording={recording} view={view} onClose={() => setShowsJson(false)} />}
    </>
  );
}

function Facts({ recording, address, view: { card, signature }, inUse }: Omit<CardSummaryProps, "children">) {
  const options = useOptions(address);
  const active = options?.extensions ?? [];
  const used = firstLike(card.interfaces, inUse);
  const requirements = card.securityRequirements.map(requirementWords);
  return (
    <dl className="card-facts">
      <Fact name="Interfaces">
        {card.interfaces.map((each) => (
          <Line key={`${each.label} ${each.url} ${each.tenant}`} note={each.tenant && `Tenant ${each.tenant}`}>
            <span className="card-interface">{each.label}</span>
            <code className="muted spacer">{each.url}</code>
            {each === used && <Badge text="in use" />}
            {each !== used && isSpoken(each) && each === firstLike(card.interfaces, each) && (
              <button
                type="button"
                className="card-link"
                aria-label={`Use ${each.label}`}
                onClick={() => switchTo(address, each)}
              >
                Use
              </button>
            )}
          </Line>
        ))}
        {inUse && (options?.endpoint || !used) && (
          <p>
            Calls go to <code>{inUse.url}</code> {used ? "instead" : `as ${inUse.label}`}.
          </p>
        )}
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
            <code className="spacer">{uri}</code>
            {required && <Badge text="required" />}
            {active.includes(uri) && <Badge text="active" />}
            <button
              type="button"
              className="card-link"
              onClick={() => changeOptions(address, { extensions: withExtension(active, uri, !active.includes(uri)) })}
            >
              {active.includes(uri) ? "Deactivate" : "Activate"}
            </button>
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
        {card.securitySchemes.length + requirements.length > 0 && (
          <p>
            <button type="button" className="card-link" onClick={() => showSignIn(address)}>
              Sign in…
            </button>
          </p>
        )}
      </Fact>
      <Fact name="Accepts">{card.inputModes.length > 0 && <Tags tags={card.inputModes} />}</Fact>
      <Fact name="Produces">{card.outputModes.length > 0 && <Tags tags={card.outputModes} />}</Fact>
      <Fact name="Signature">
        <SignatureFacts key={address} recording={recording} address={address} signature={signature} />
      </Fact>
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
