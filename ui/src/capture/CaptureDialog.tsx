import { useCallback, useState } from "react";
import { backend, type CaptureView, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import type { Closable } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, InputField, numberOrNull, PathField, PortField, textOrNull } from "../widgets/fields";
import { type Choice, Select } from "../widgets/Menu";
import { reportSuccess } from "../widgets/Notices";
import { openRecording } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { type Way, WayChooser } from "./WayChooser";

const NEW_RECORDING: Choice<RecordingId | null> = { value: null, label: "A new recording" };

/** The open recording comes first if something feeds it already, since a system takes a capture for each agent. */
function useDestinations(): Choice<RecordingId | null>[] {
  const ask = useCallback(async () => {
    const open = useView.getState().recording;
    const fed = (await backend.captures()).map(({ recording }) => recording);
    const choiceOf = async (recording: RecordingId) => ({
      value: recording,
      label: `${recording === open ? "The open one" : "Being captured"}: ${await backend.title(recording)}`,
    });
    const existing = await Promise.all([...new Set(open === null ? fed : [open, ...fed])].map(choiceOf));
    return open !== null && fed.includes(open) ? [...existing, NEW_RECORDING] : [NEW_RECORDING, ...existing];
  }, []);
  return useAnswer(ask).data ?? [];
}

async function showStarted({ recording, source }: CaptureView): Promise<void> {
  const { recording: open, screen } = useView.getState();
  if (recording !== open || screen !== null) await openRecording(recording);
  useView.setState(({ tab }) => ({ tab: tab === "Card" ? "Conversation" : tab }));
  if (source.kind === "tap") reportSuccess(`Point the agent’s callers at ${source.address}`);
}

export function CaptureDialog({ onClose }: Closable) {
  const [way, setWay] = useState<Way>("tap");
  const [upstream, setUpstream] = useState("");
  const [port, setPort] = useState("");
  const [command, setCommand] = useState("");
  const [folder, setFolder] = useState("");
  const destinations = useDestinations();
  const [chosen, setChosen] = useState<RecordingId | null>();
  const into = chosen === undefined ? destinations[0]?.value : chosen;

  async function start() {
    const capture = await (way === "tap"
      ? backend.startTap(into ?? null, upstream.trim(), numberOrNull(port))
      : backend.startRun(into ?? null, command, textOrNull(folder)));
    await showStarted(capture);
    return true;
  }

  return (
    <FormDialog
      title="Capture calls between agents"
      submitLabel={way === "tap" ? "Start the tap" : "Run"}
      canSubmit={(way === "tap" ? upstream : command).trim() !== ""}
      onSubmit={start}
      onClose={onClose}
    >
      <WayChooser way={way} onChoose={setWay} />
      {way === "tap" ? (
        <>
          <InputField
            label="Agent’s URL"
            placeholder="http://localhost:9999"
            hint="You get another address to give its callers. The card is served with that address, which breaks a signature; all else passes unchanged."
            autoFocus
            value={upstream}
            onChange={setUpstream}
          />
          <PortField label="Tap’s port" value={port} onChange={setPort} />
        </>
      ) : (
        <>
          <InputField
            label="Command"
            placeholder="python agent.py --port 9999"
            hint="It runs without a shell, and must honour HTTP_PROXY. HTTPS passes unrecorded: use a tap for that."
            value={command}
            onChange={setCommand}
          />
          <PathField
            kind="folder"
            label="In folder"
            placeholder="Where A2A Lens was started"
            value={folder}
            onChange={setFolder}
          />
        </>
      )}
      <Field name="Record into" hint="Captures that feed one recording are drawn as one flow.">
        <Select label="Record into" choices={destinations} value={into ?? null} onChoose={setChosen} />
      </Field>
    </FormDialog>
  );
}
