import { Copy, Plug, Square, SquareTerminal, X } from "lucide-react";
import type { ReactNode } from "react";
import { backend, type CaptureView } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { copyAddress } from "../sidebar/copyAddress";
import { IconButton } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { reportFailure } from "../widgets/Notices";
import { openRecording, reconnect } from "../workbench/navigation";
import { OutputDialog } from "./OutputDialog";
import { useProgramOutput } from "./useProgramOutput";
import "./CaptureList.css";

const stop = ({ id }: CaptureView) => backend.stopCapture(id).catch(reportFailure);

const shortened = (url: string) => url.replace(/^https?:\/\/|\/$/g, "");

export function CaptureList() {
  const { data: captures = [] } = useAnswer(backend.captures, LIBRARY);
  if (captures.length === 0) return null;
  return (
    <>
      <div className="sidebar-heading">
        <h2 className="caption">Captures</h2>
      </div>
      <div className="captures">
        {captures.map((capture) =>
          capture.source.kind === "tap" ? (
            <Tap key={capture.id} capture={capture} {...capture.source} />
          ) : (
            <Program key={capture.id} capture={capture} command={capture.source.command} />
          ),
        )}
      </div>
    </>
  );
}

function Tap({ capture, upstream, address }: { capture: CaptureView; upstream: string; address: string }) {
  const connect = () => reconnect(address, () => backend.connect(capture.recording, address));
  return (
    <Entry capture={capture} name={`Tap on ${shortened(upstream)}`} detail={shortened(address)} running>
      <IconButton icon={Copy} label="Copy the tap’s address" onClick={() => copyAddress(address)} />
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
  return (
    <div className="capture" data-source={capture.source.kind}>
      <div>
        <span className="dot" data-tone={running ? "blue" : "grey"} />
        <button
          type="button"
          className="sidebar-name clip"
          title={`${name}\nShow its recording`}
          onClick={() => openRecording(capture.recording)}
        >
          {name}
        </button>
      </div>
      <div className="capture-controls">
        <code className="clip" title={detail}>
          {detail}
        </code>
        <span>{children}</span>
      </div>
    </div>
  );
}
