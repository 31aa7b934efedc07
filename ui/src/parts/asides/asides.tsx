import { Brain, Wrench } from "lucide-react";
import type { PartView, RecordingId, ToolUse } from "../../backend";
import { formatDuration } from "../../widgets/format";
import { RawText } from "../text/RawText";
import { Tiles } from "../tiles/Tiles";
import { Aside } from "./Aside";

interface Placed {
  recording: RecordingId;
  rememberAs?: string;
}

export function Thought({ recording, rememberAs, start, part }: Placed & { start: string; part: PartView }) {
  const summary = (
    <>
      Thought <span className="thought-start aside-note clip">{start}</span>
    </>
  );
  return (
    <Aside kind="thought" icon={Brain} summary={summary} rememberAs={rememberAs}>
      {part.content && <RawText recording={recording} content={part.content} />}
    </Aside>
  );
}

export function Tool({ recording, rememberAs, tool: { name, call, result, took } }: Placed & { tool: ToolUse }) {
  const halves = Object.entries({ Call: call, Result: result });
  const summary = (
    <>
      <code className="aside-name clip">{name ?? "Tool"}</code>{" "}
      <span className="aside-note" data-tone={result ? undefined : "amber"}>
        {!result ? "waiting" : took === null ? "result" : formatDuration(took)}
      </span>
    </>
  );
  return (
    <Aside kind="tool" icon={Wrench} summary={summary} rememberAs={rememberAs}>
      <Tiles recording={recording} parts={halves.flatMap(([filename, part]) => (part ? { ...part, filename } : []))} />
    </Aside>
  );
}
