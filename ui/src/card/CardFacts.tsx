import { Check, Minus } from "lucide-react";
import type { ReactNode } from "react";
import type { Capabilities, CardView, Interface, RecordingId } from "../backend";
import { changeOptions, firstLike, isSpoken, switchTo, useOptions, withExtension } from "../connection/options";
import { showSignIn } from "../signin/SignInDialog";
import { requirementWords } from "../signin/ways";
import { Tags } from "../widgets/Tags";
import { Badge, CardAction } from "./controls";
import { SignatureFacts } from "./SignatureFacts";
import "./CardFacts.css";

const CAPABILITIES: [keyof Capabilities, string][] = [
  ["streaming", "Streaming"],
  ["pushNotifications", "Push notifications"],
  ["extendedCard", "Extended card"],
  ["stateTransitionHistory", "State history"],
];

export interface CardFactsProps {
  recording: RecordingId;
  address: string;
  view: CardView;
  inUse: Interface | null;
}

export function CardFacts({ recording, address, view: { card, signature }, inUse }: CardFactsProps) {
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
              <CardAction aria-label={`Use ${each.label}`} onClick={() => switchTo(address, each)}>
                Use
              </CardAction>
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
            <CardAction
              onClick={() => changeOptions(address, { extensions: withExtension(active, uri, !active.includes(uri)) })}
            >
              {active.includes(uri) ? "Deactivate" : "Activate"}
            </CardAction>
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
            <CardAction onClick={() => showSignIn(address)}>Sign in…</CardAction>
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
