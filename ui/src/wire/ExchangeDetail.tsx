import { Pencil, Terminal } from "lucide-react";
import { useCallback, useEffect, useState } from "react";
import { backend, type ExchangeRow, type FrameRow, type RecordingId, type Window } from "../backend";
import { Button } from "../widgets/Button";
import { SeverityMark } from "../widgets/Findings";
import { Checkbox } from "../widgets/fields";
import { formatCount, formatDuration, formatSize, plural } from "../widgets/format";
import { SCROLLS } from "../widgets/keys";
import { reportFailure } from "../widgets/Notices";
import { copyText } from "../widgets/system";
import { showFrameAlone, useView } from "../workbench/view";
import { ChoiceList } from "./ChoiceList";
import { editRequest } from "./EditRequestDialog";
import { hasStreamed } from "./ExchangeCells";
import { indexOf } from "./indexOf";
import { showFirstMatch } from "./showFirstMatch";

const positionOf = (frame: FrameRow) => frame.position;

interface ExchangeDetailProps {
  recording: RecordingId;
  row: ExchangeRow;
  /** What is being searched for. */
  text: string;
  /** The frame that the inspector was told to show. */
  position: number | null;
}

export function ExchangeDetail({ recording, row, text, position }: ExchangeDetailProps) {
  const { exchange } = row;
  const at = useView((view) => view.at);
  const isSelected = useView((view) => view.selection?.position === position);
  /** The search under which every frame is listed. A new search lists its matches again. */
  const [listsAllFor, setListsAllFor] = useState<string | null>(null);
  const onlyMatches = listsAllFor !== text;
  const sought = onlyMatches ? text : "";
  const fetchPage = useCallback(
    (window: Window) => backend.exchangeFrames(recording, at, exchange, sought, window),
    [recording, at, exchange, sought],
  );

  // A frame that was selected elsewhere is revealed, whether or not it matches.
  useEffect(() => {
    if (!isSelected || position === null || !sought.trim()) return;
    indexOf(fetchPage, positionOf, position).then((index) => index === null && setListsAllFor(sought), reportFailure);
  }, [isSelected, position, sought, fetchPage]);

  async function listOnlyMatches(only: boolean) {
    // The selected frame may be no match, and would bring the others back.
    if (only) await showFirstMatch(recording, row, text);
    setListsAllFor(only ? null : text);
  }

  return (
    <section className="wire-detail" aria-label="Exchange">
      <header>
        <h2 className="clip mono" title={`${row.method} ${row.url}`}>
          <b>{row.method}</b> {row.url}
        </h2>
        {row.canResend && (
          <>
            <Button
              variant="quiet"
              icon={Terminal}
              title="Secrets become the shell variables SECRET_1, SECRET_2 and so on"
              onClick={() => copyText(backend.curl(recording, exchange), "Copied the curl command")}
            >
              Copy as curl
            </Button>
            <Button variant="quiet" icon={Pencil} onClick={() => editRequest(recording, exchange)}>
              Edit and send again
            </Button>
          </>
        )}
      </header>
      <Facts row={row} />
      {row.failure && (
        <p className="wire-failure" {...SCROLLS} title={row.failure}>
          {row.failure}
        </p>
      )}
      {text.trim() && <Checkbox label="Only frames that match" checked={onlyMatches} onChange={listOnlyMatches} />}
      <ChoiceList
        // A frame that was chosen among the matches has still to be revealed among all.
        key={String(onlyMatches)}
        label="Frames"
        recording={recording}
        fetchPage={fetchPage}
        keyOf={positionOf}
        chosen={position}
        follows={position === null}
        onChoose={(frame) => showFrameAlone(frame.position)}
        rowClass="wire-frame"
        renderCells={(frame) => <FrameCells frame={frame} />}
      />
    </section>
  );
}

function Facts({ row }: { row: ExchangeRow }) {
  const facts = [
    row.interface,
    `sent ${formatSize(row.sent)}`,
    `received ${formatSize(row.received)}`,
    row.firstByte !== null && `first byte ${formatDuration(row.firstByte)}`,
    ...(hasStreamed(row)
      ? [
          plural(row.eventCount, "event"),
          `longest silence ${formatDuration(row.longestSilence)}`,
          plural(row.heartbeatCount, "heartbeat"),
        ]
      : []),
    row.ending ?? "open",
  ];
  return <p className="wire-facts">{facts.map((fact) => fact && <span key={fact}>{fact}</span>)}</p>;
}

function FrameCells({ frame }: { frame: FrameRow }) {
  return (
    <>
      <span className="wire-number">{formatCount(frame.position)}</span>
      <span className="clip">{frame.label}</span>
      <span className="wire-operation">
        <SeverityMark severity={frame.severity} />
        <code className="clip muted">{frame.preview}</code>
      </span>
      <span className="wire-number">{frame.size > 0 && formatSize(frame.size)}</span>
      <span className="wire-number" title="Since the request">
        +{formatDuration(frame.after)}
      </span>
    </>
  );
}
