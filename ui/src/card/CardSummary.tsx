import { Braces, ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { backend } from "../backend";
import { CheckButton } from "../check/CheckDialog";
import { Diagnosis } from "../connection/Diagnosis";
import { Button } from "../widgets/Button";
import { openLink } from "../widgets/system";
import { useAction } from "../widgets/useAction";
import { selectFrame } from "../workbench/view";
import { CardFacts, type CardFactsProps } from "./CardFacts";
import { CardJsonDialog } from "./CardJsonDialog";
import { Badge, CardAction } from "./controls";
import "./CardSummary.css";

interface CardSummaryProps extends CardFactsProps {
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
              <CardAction
                title="Ask for the card that the agent shows to callers it knows"
                disabled={extending.busy}
                onClick={() => extending.run(() => backend.extendedCard(recording, address))}
              >
                Get extended card
              </CardAction>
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
      <CardFacts recording={recording} address={address} view={view} inUse={inUse} />
      {showsJson && <CardJsonDialog recording={recording} view={view} onClose={() => setShowsJson(false)} />}
    </>
  );
}

function Link({ url, text }: { url: string | null; text: string | null }) {
  if (url === null) return <span>{text}</span>;
  return (
    <CardAction title={url} onClick={() => openLink(url)}>
      {text ?? url} <ExternalLink aria-hidden />
    </CardAction>
  );
}
