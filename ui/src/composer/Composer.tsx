import { Braces, Link, Paperclip, Tag, X } from "lucide-react";
import { type ClipboardEvent, useCallback, useLayoutEffect, useRef, useState } from "react";
import { backend, type Card, type Problem, type RecordingId } from "../backend";
import { asProblem } from "../backend/problem";
import { useAnswer } from "../backend/useAnswer";
import { Diagnosis } from "../connection/Diagnosis";
import { useFileDrop } from "../library/dropping";
import { Button, IconButton } from "../widgets/Button";
import { isSubmitKey, VERBATIM } from "../widgets/keys";
import { dismissFailure } from "../widgets/Notices";
import { useRemembered } from "../widgets/useRemembered";
import { useAgent } from "../workbench/answers";
import { followConversation, selectFrame, useView } from "../workbench/view";
import { addCopied, addField, addFiles, clearSent, contentOf, editDraft, useDraft } from "./drafts";
import { Extras } from "./Extras";
import { DeliveryMenu, TargetMenu, targetKey } from "./menus";
import { SendOptionsButton } from "./SendOptions";
import "./Composer.css";

interface ComposerProps {
  recording: RecordingId;
  address: string;
}

export function Composer({ recording, address }: ComposerProps) {
  const { data: agent } = useAgent(recording, null, address);
  // A recording can hold calls to an agent whose card nobody asked for; only a failed search rules it out.
  if (!agent || (agent.problem && !agent.card && !agent.interface)) return null;
  return <MessageForm recording={recording} address={address} card={agent.card?.card} />;
}

function MessageForm({ recording, address, card }: ComposerProps & { card?: Card }) {
  const draft = useDraft(address);
  const field = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState<Problem | null>(null);
  // Like the draft, it outlasts a visit to a tab that has no composer.
  const [chosenTarget, setChosenTarget] = useRemembered<string | null>(`target ${recording} ${address}`, null);
  const attach = useCallback((paths: string[]) => addFiles(address, paths), [address]);
  const dragging = useFileDrop("attach", attach);

  const askTargets = useCallback(() => backend.targets(recording, address), [recording, address]);
  const { data: targets = [] } = useAnswer(askTargets, recording);
  const target = targets.find((candidate) => targetKey(candidate) === chosenTarget) ?? targets[0];
  const content = contentOf(draft);
  const canSend = target !== undefined && content.parts.length > 0 && !sending;

  useLayoutEffect(() => {
    if (!draft.wantsFocus) return;
    field.current?.focus();
    field.current?.setSelectionRange(draft.text.length, draft.text.length);
    editDraft(address, () => ({ wantsFocus: false }));
  }, [draft, address]);

  async function send() {
    if (!canSend) return;
    setSending(true);
    setProblem(null);
    dismissFailure();
    field.current?.focus();
    try {
      await backend.send(recording, address, { ...content, target, delivery: draft.delivery, options: draft.options });
      clearSent(address, draft);
      setChosenTarget(null);
      const view = useView.getState();
      if (view.recording !== recording || view.address !== address) return;
      useView.setState({ connectProblem: null });
      followConversation();
    } catch (thrown) {
      setProblem(asProblem(thrown));
    } finally {
      setSending(false);
    }
  }

  function onPaste(event: ClipboardEvent) {
    if (event.clipboardData.files.length === 0 && event.clipboardData.getData("text/plain") !== "") return;
    event.preventDefault();
    addCopied(address);
  }

  const name = card?.name ?? address;
  return (
    <div className="composer">
      {problem && (
        <div className="composer-problem" role="alert">
          <Diagnosis
            problem={problem}
            address={address}
            onShowFrame={selectFrame}
            actions={<IconButton icon={X} label="Dismiss" onClick={() => setProblem(null)} />}
          />
        </div>
      )}
      <div className="composer-box">
        <div className="composer-text" data-text={draft.text}>
          <textarea
            ref={field}
            aria-label="Message"
            placeholder={target?.kind === "answer" ? `Answer ${name}…` : `Message ${name}…`}
            rows={1}
            {...VERBATIM}
            value={draft.text}
            onChange={({ target: { value } }) => editDraft(address, () => ({ text: value }))}
            onPaste={onPaste}
            onKeyDown={(event) => {
              if (!isSubmitKey(event.nativeEvent)) return;
              event.preventDefault();
              void send();
            }}
          />
        </div>
        <Extras address={address} extras={draft.extras} />
        <div className="composer-controls">
          {target && <TargetMenu targets={targets} target={target} onChoose={setChosenTarget} />}
          <Button variant="quiet" icon={Paperclip} title="Attach files" onClick={() => picker.current?.click()}>
            <span>File</span>
          </Button>
          <Button variant="quiet" icon={Braces} title="Add JSON data" onClick={() => addField(address, "data")}>
            <span>Data</span>
          </Button>
          <Button variant="quiet" icon={Link} title="Add a file by its URL" onClick={() => addField(address, "url")}>
            <span>URL</span>
          </Button>
          <Button
            variant="quiet"
            icon={Tag}
            title="Add metadata to the message"
            disabled={draft.extras.some(({ kind }) => kind === "metadata")}
            onClick={() => addField(address, "metadata")}
          >
            <span>Metadata</span>
          </Button>
          <span className="spacer" />
          <SendOptionsButton address={address} options={draft.options} />
          <DeliveryMenu
            delivery={draft.delivery}
            capabilities={card?.capabilities}
            onChoose={(delivery) => editDraft(address, () => ({ delivery }))}
          />
          <Button variant="primary" aria-label="Send" disabled={!canSend} onClick={send}>
            {sending ? "Sending…" : "Send"}
          </Button>
        </div>
        {dragging && <div className="composer-drop">Drop to attach</div>}
      </div>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target: input }) => {
          void addFiles(address, [...(input.files ?? [])]);
          // Otherwise choosing the same file again would be no change.
          input.value = "";
        }}
      />
    </div>
  );
}
