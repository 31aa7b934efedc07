import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { backend, type Content, type RecordingId, type Signature, type SignatureStatus } from "../backend";
import { RawText } from "../parts";
import { Caution } from "../widgets/Caution";
import { Dialog } from "../widgets/Dialog";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { PathField } from "../widgets/fields";
import { ProblemView } from "../widgets/ProblemView";
import { useAction } from "../widgets/useAction";
import { useView } from "../workbench/view";
import { CardAction } from "./controls";

/** Only a signature that is valid for the whole card may look verified. */
const STATUSES: Record<SignatureStatus, { words: string; tone: string }> = {
  unsigned: { words: "unsigned", tone: "grey" },
  "not-checked": { words: "not checked", tone: "grey" },
  "key-unavailable": { words: "key unavailable", tone: "amber" },
  valid: { words: "valid", tone: "green" },
  "valid-in-part": { words: "valid in part", tone: "amber" },
  invalid: { words: "invalid", tone: "red" },
};

interface CardAt {
  recording: RecordingId;
  address: string;
}

export function SignatureFacts({ recording, address, signature }: CardAt & { signature: Signature }) {
  const { status, summary, keyUrl, keySource, keyId, form, payload, isCardsOwnKey } = signature;
  const live = useView((view) => view.at === null);
  const verifying = useAction();
  const { words, tone } = STATUSES[status];
  const canVerify = live && status !== "unsigned";
  const bytesTitle = form ? "Signed bytes" : "Expected bytes";
  return (
    <>
      <div className="card-line card-signature">
        <span className="pill" data-tone={tone} data-signature={status}>
          {status === "valid" && <ShieldCheck aria-hidden />}
          {words}
        </span>
        <span className="spacer">{summary}</span>
      </div>
      {form && <p className="muted">Form that verified: {form}</p>}
      {keySource && (
        <p className="muted">
          {form ? "Key " : "Key sought "}
          {keyId && <code>{keyId}</code>} from <code>{keySource}</code>
        </p>
      )}
      {keyUrl && !isCardsOwnKey && (
        <p className="muted">
          The card says that its key is at <code>{keyUrl}</code>
        </p>
      )}
      {form &&
        (isCardsOwnKey ? (
          <Caution>
            The card itself named this key, so it does not show who published the card. For that, verify with a key that
            you trust.
          </Caution>
        ) : (
          <Caution tone="grey">This shows who published the card only if you know whose key that is.</Caution>
        ))}
      {(canVerify || payload) && (
        <div className="card-line card-signature-actions">
          {canVerify && keyUrl && (
            <CardAction
              title={`Fetch the key from ${keyUrl}`}
              disabled={verifying.busy}
              onClick={() => verifying.run(() => backend.verifyCard(recording, address, null))}
            >
              {verifying.busy ? "Verifying…" : "Verify"}
            </CardAction>
          )}
          {canVerify && (
            <CardAction onClick={() => showDialog(KeyDialog, { recording, address })}>
              {keyUrl ? "Use another key…" : "Verify with a key…"}
            </CardAction>
          )}
          {payload && (
            <CardAction onClick={() => showDialog(BytesDialog, { recording, title: bytesTitle, content: payload })}>
              {bytesTitle}
            </CardAction>
          )}
        </div>
      )}
      {verifying.problem && (
        <div role="alert">
          <ProblemView problem={verifying.problem} compact />
        </div>
      )}
    </>
  );
}

function KeyDialog({ recording, address, onClose }: CardAt & Closable) {
  const [keys, setKeys] = useState("");
  return (
    <FormDialog
      title="Verify the card’s signature"
      submitLabel="Verify"
      canSubmit={keys.trim() !== ""}
      onSubmit={() => backend.verifyCard(recording, address, keys.trim()).then(() => true)}
      onClose={onClose}
    >
      <PathField
        label="Public keys"
        placeholder="A URL or a file"
        hint="A JWK set, or one JWK, that you have from the card’s publisher."
        autoFocus
        value={keys}
        onChange={setKeys}
      />
    </FormDialog>
  );
}

function BytesDialog({
  title,
  onClose,
  ...bytes
}: { recording: RecordingId; title: string; content: Content } & Closable) {
  return (
    <Dialog title={title} onClose={onClose}>
      <RawText {...bytes} language="json" />
    </Dialog>
  );
}
