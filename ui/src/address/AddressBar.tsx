import { type ReactNode, useEffect, useRef, useState } from "react";
import type { RecordingId } from "../backend";
import { InterfaceMenu } from "../connection/InterfaceMenu";
import { formatDuration } from "../widgets/format";
import { isSubmitKey, VERBATIM } from "../widgets/keys";
import { useAgent } from "../workbench/answers";
import { connect } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { SecurityMarks } from "./SecurityMarks";
import "./AddressBar.css";

const FIELD_ID = "agent-address";

export function focusAddress(): void {
  const field = document.getElementById(FIELD_ID) as HTMLInputElement;
  field.focus();
  field.select();
}

/** `children` are the controls at its end. */
export function AddressBar({ children }: { children?: ReactNode }) {
  const recording = useView((view) => view.recording);
  const address = useView((view) => view.address);
  const connecting = useView((view) => view.connecting);
  const started = useView((view) => view.started);
  /** Null while the field shows the current agent. */
  const [typed, setTyped] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (started && recording === null && useView.getState().screen === null) focusAddress();
  }, [started, recording]);

  useEffect(() => {
    // Going elsewhere by the sidebar abandons what was typed; an answer arriving while the user types does not.
    return useView.subscribe((view, before) => {
      if (view.address !== before.address && document.activeElement !== field.current) setTyped(null);
    });
  }, []);

  async function submit() {
    const text = typed ?? address ?? "";
    if (text.trim() && (await connect(text))) setTyped((now) => (now === text ? null : now));
  }

  const hasAgent = recording !== null && address !== null;
  const settled = hasAgent && connecting === null && typed === null;
  return (
    <div className="address-bar">
      <div className="address-field">
        <input
          ref={field}
          id={FIELD_ID}
          className="mono"
          aria-label="Agent address"
          placeholder="Agent address, then Enter"
          {...VERBATIM}
          value={typed ?? address ?? ""}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (isSubmitKey(event.nativeEvent)) void submit();
            else if (event.key === "Escape") setTyped(null);
          }}
        />
        {connecting !== null && <span className="mono muted">connecting…</span>}
        {settled && <CardSource key={`${recording} ${address}`} recording={recording} address={address} />}
        {address !== null && <SecurityMarks key={address} address={address} />}
      </div>
      {hasAgent && <Interfaces key={`${recording} ${address}`} recording={recording} address={address} />}
      {children}
    </div>
  );
}

interface AgentProps {
  recording: RecordingId;
  address: string;
}

function CardSource({ recording, address }: AgentProps) {
  const { data: agent } = useAgent(recording, null, address);
  if (!agent?.card && agent?.interface) return <span className="mono muted">no card</span>;
  if (agent?.problem) return <span className="address-failed mono">no card</span>;
  if (!agent?.card) return null;
  const { url, took, extended } = agent.card;
  const { protocol, pathname } = new URL(url);
  const source = extended ? "extended card" : `card: ${pathname}`;
  return (
    <span className="mono muted clip" title={url}>
      {protocol === "file:" ? "card from a file" : `${source} · ${formatDuration(took)}`}
    </span>
  );
}

function Interfaces({ recording, address }: AgentProps) {
  const { data: agent } = useAgent(recording, null, address);
  return agent && <InterfaceMenu address={address} agent={agent} />;
}
