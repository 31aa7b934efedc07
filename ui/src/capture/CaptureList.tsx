import { Plug, Square, SquareTerminal, X } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type CaptureView } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { CopyAddress, RunningEntry, RunningList } from "../sidebar/RunningEntry";
import { IconButton } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { reportFailure } from "../widgets/Notices";
import { openRecording, reconnect } from "../workbench/navigation";
import { OutputDialog } from "./OutputDialog";
import { useProgramOutput } from "./useProgramOutput";

const stop = ({ id }: CaptureView) => backend.stopCapture(id).catch(reportFailure);

const shortened = (url: string) => url.replace(/^https?:\/\/|\/$/g, "");

export function CaptureList() {
  const { data: captures = [] } = useAnswer(backend.captures, LIBRARY);
  return (
    <RunningList title="Captures">
      {captures.map((capture) =>
        capture.source.kind === "tap" ? (
          <Tap key={capture.id} capture={capture} {...capture.source} />
        ) : (
          <Program key={capture.id} capture={capture} command={capture.source.command} />
        ),
      )}
    </RunningList>
  );
}

function Tap({ capture, upstream, address }: { capture: CaptureView; upstream: string; address: string }) {
  const connect = () => reconnect(address, () => backend.connect(capture.recording, address));
  return (
    <Entry capture={capture} name={`Tap on ${shortened(upstream)}`} detail={shortened(address)} running>
      <CopyAddress label="Copy the tap’s address" address={address} />
      <IconButton icon={Plug} label="Connect through the tap" onClick={connect} />
      <IconButton icon={Square} label="Stop the tap" onClick={() => stop(capture)} />
    </Entry>
  );
}

function Program({ capture, command }: { capture: CaptureView; command: string }) {
  const ending = useProgramOutput(capture.id)?.ending ?? null;
  const running = ending === null;
  return (
    <Entry capture={capture} name={command} detail={ending ?? "running"} running={running}>
      <IconButton
        icon={SquareTerminal}
        label="Show the output"
        onClick={() => showDialog(OutputDialog, { capture: capture.id, command })}
      />
      <IconButton
        icon={running ? Square : X}
        label={running ? "Stop the program" : "Remove from the list"}
        onClick={() => stop(capture)}
      />
    </Entry>
  );
}

interface EntryProps {
  capture: CaptureView;
  name: string;
  detail: string;
  running: boolean;
  children: ReactNode;
}

function Entry({ capture, name, detail, running, children }: EntryProps) {
  const opener = (
    <button
      type="button"
      className="sidebar-name clip"
      title={`${name}\nShow its recording`}
      onClick={() => openRecording(capture.recording)}
    >
      {name}
    </button>
  );
  return (
    <RunningEntry
      className="capture"
      data-source={capture.source.kind}
      tone={running ? "blue" : "grey"}
      name={opener}
      detail={detail}
    >
      {children}
    </RunningEntry>
  );
}
