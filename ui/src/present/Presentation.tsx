import { ChevronLeft, ChevronRight, Pause, Pencil, Play } from "lucide-react";
import { type ComponentType, type CSSProperties, type KeyboardEvent, useCallback, useRef, useState } from "react";
import { backend, type FlowGraph, type RecordingId, type Step } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { FLOW_VIEWS, type FlowView, Sequence, Waterfall } from "../flow/charts";
import { Graph } from "../flow/Graph";
import { endsOfCall } from "../flow/GraphDrawing";
import { Button, IconButton } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import { formatCount } from "../widgets/format";
import { Modal, ModalTitle } from "../widgets/Modal";
import { ProblemView } from "../widgets/ProblemView";
import { ExhibitView } from "./ExhibitView";
import { type Show, useShow } from "./useShow";
import "./Presentation.css";

const CHART_SCALE = 1.25;

export interface StepEditorProps {
  recording: RecordingId;
  step: Step;
  onEdited: () => void;
}

interface PresentationProps {
  recording: RecordingId;
  autoplay?: boolean;
  onClose: () => void;
  /** Without it, the presentation changes nothing in the recording. */
  StepEditor?: ComponentType<StepEditorProps>;
}

/** Covers the page for as long as it is rendered, and leaves the view under it as it was. */
export function Presentation({ recording, autoplay = false, onClose, StepEditor }: PresentationProps) {
  const show = useShow(recording, autoplay);
  const [view, setView] = useState<FlowView>("Graph");
  const screen = useRef<HTMLDivElement>(null);
  const { data: title } = useAnswer(
    useCallback(() => backend.title(recording), [recording]),
    recording,
  );
  const { slide, withHidden: isEditing } = show;

  /** Takes the focus out of the editor first, which makes it save. */
  function setEditing(on: boolean) {
    screen.current?.focus();
    show.includeHidden(on);
  }

  function onKeyDown(event: KeyboardEvent) {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input[type="text"]')) return;
    if (event.key === " " && target.matches('button, [type="checkbox"]')) return;
    const [back, on] = [() => show.move((index) => index - 1), () => show.move((index) => index + 1)];
    const run = {
      ArrowLeft: back,
      ArrowRight: on,
      // What a presenter's remote control sends.
      PageUp: back,
      PageDown: on,
      Home: () => show.move(() => 0),
      End: () => show.move(() => Infinity),
      " ": show.togglePlaying,
      e: StepEditor && (() => setEditing(!isEditing)),
    }[event.key];
    if (!run) return;
    event.preventDefault();
    run();
  }

  return (
    <Modal
      onClose={onClose}
      ref={screen}
      className="presentation"
      onKeyDown={onKeyDown}
      onInteractOutside={(event) => event.preventDefault()}
      onOpenAutoFocus={(event) => {
        event.preventDefault();
        screen.current?.focus();
      }}
      onEscapeKeyDown={(event) => {
        if (isEditing || event.isComposing) event.preventDefault();
        if (isEditing && !event.isComposing) setEditing(false);
      }}
    >
      <header className="presentation-head">
        <ModalTitle className="clip spacer">{title ?? "Presentation"}</ModalTitle>
        {FLOW_VIEWS.map((each) => (
          <Button key={each} variant="quiet" aria-pressed={each === view} onClick={() => setView(each)}>
            {each}
          </Button>
        ))}
        <span className="presentation-divider" />
        {StepEditor && (
          <Button variant="quiet" icon={Pencil} aria-pressed={isEditing} onClick={() => setEditing(!isEditing)}>
            {isEditing ? "Done" : "Edit steps"}
          </Button>
        )}
        <Button variant="quiet" title="Leave (Esc)" onClick={onClose}>
          Leave
        </Button>
      </header>
      {slide ? (
        <>
          <div className="presentation-stage" data-hidden={slide.step.edit.hidden}>
            <ErrorBoundary key={view}>
              <Diagram recording={recording} view={view} {...slide} />
            </ErrorBoundary>
            <ErrorBoundary key={slide.step.message.key}>
              {slide.step.exhibit && <ExhibitView recording={recording} exhibit={slide.step.exhibit} />}
            </ErrorBoundary>
          </div>
          <div className="presentation-words">
            <Caption step={slide.step} />
            {isEditing && StepEditor && (
              <StepEditor
                key={slide.step.message.key}
                recording={recording}
                step={slide.step}
                onEdited={show.refresh}
              />
            )}
          </div>
        </>
      ) : (
        <div className="spacer">
          <NoStep show={show} />
        </div>
      )}
      <Controls show={show} />
    </Modal>
  );
}

interface DiagramProps {
  recording: RecordingId;
  view: FlowView;
  step: Step;
  graph: FlowGraph;
}

function Diagram({ recording, view, step: { message }, graph }: DiagramProps) {
  if (view === "Graph") {
    return <Graph graph={graph} focus={endsOfCall(message)} messages={[message]} greatestScale={1.7} isPlain />;
  }
  const Chart = view === "Sequence" ? Sequence : Waterfall;
  return (
    <Chart recording={recording} at={message.position} nodes={graph.nodes} selected={message} scale={CHART_SCALE} />
  );
}

/** More than this would take over two lines in the large size. */
const SHORT_CAPTION = 120;

function Caption({ step: { caption, edit } }: { step: Step }) {
  const isLong = caption.reduce((length, { text }) => length + text.length, 0) > SHORT_CAPTION;
  return (
    <div aria-live="polite" aria-atomic>
      <p className="presentation-caption" data-long={isLong}>
        {caption.map(({ text, isName }, nth) =>
          // biome-ignore lint/suspicious/noArrayIndexKey: the words of a sentence have only their order
          isName ? <bdi key={nth}>{text}</bdi> : text,
        )}
      </p>
      {edit.note && <p className="presentation-note">{edit.note}</p>}
    </div>
  );
}

function NoStep({ show: { problem, isLoaded, live } }: { show: Show }) {
  if (problem) return <ProblemView problem={problem} />;
  if (!isLoaded) return null;
  if (live) return <EmptyState title="Waiting for the first message…" />;
  return <EmptyState title="Nothing to present yet">No message has been sent, or every step is hidden.</EmptyState>;
}

/** No button is disabled at either end, because a disabled one would lose the focus and swallow the keys. */
function Controls({ show }: { show: Show }) {
  const { index, total, isPlaying, isWaiting, move } = show;
  const count = `Step ${formatCount(index + 1)} of ${formatCount(total)}`;
  return (
    <footer className="presentation-controls">
      <IconButton variant="outlined" icon={ChevronLeft} label="Previous step" onClick={() => move((at) => at - 1)} />
      <IconButton
        variant="outlined"
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause the presentation" : "Play the presentation"}
        disabled={show.withHidden}
        onClick={show.togglePlaying}
      />
      <IconButton variant="outlined" icon={ChevronRight} label="Next step" onClick={() => move((at) => at + 1)} />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={count}
        min={0}
        max={total}
        value={Math.min(index + 1, total)}
        style={{ "--played": `${(100 * (index + 1)) / (total || Infinity)}%` } as CSSProperties}
        onChange={({ target: { valueAsNumber } }) => move(() => valueAsNumber - 1)}
      />
      <output>
        {isWaiting && "Waiting for the agents · "}
        {total > 0 && count}
      </output>
    </footer>
  );
}
