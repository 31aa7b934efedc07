import { useCallback, useState } from "react";
import { backend, type PageContents, type PageOptions, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import type { Closable } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Checkbox, Field } from "../widgets/fields";
import { formatCount, formatSize, plural } from "../widgets/format";
import { SCROLLS } from "../widgets/keys";
import { ProblemView } from "../widgets/ProblemView";
import { confirmSaved } from "../widgets/system";
import "./PageDialog.css";

const MOST_LISTED = 200;

export function PageDialog({ recording, onClose }: { recording: RecordingId } & Closable) {
  const [options, setOptions] = useState<PageOptions>({ frames: false, notes: false });
  const ask = useCallback(
    async () => ({ options, contents: await backend.pageContents(recording, options) }),
    [recording, options],
  );
  const { data, problem } = useAnswer(ask);
  const isCurrent = data?.options === options;
  return (
    <FormDialog
      title="Share as a web page"
      submitLabel="Save…"
      canSubmit={isCurrent}
      onSubmit={() => backend.exportPage(recording, options).then(confirmSaved)}
      onClose={onClose}
    >
      <p className="muted">
        One HTML file with the conversation, the flow and the presentation. It opens in a browser, offline. Whoever has
        it can read everything that was said and sent.
      </p>
      {problem ? (
        <ProblemView problem={problem} compact />
      ) : (
        <section className="page-contents" aria-label="What goes in" aria-busy={!isCurrent}>
          {data ? <Contents contents={data.contents} /> : <p className="muted">Working out what goes in…</p>}
        </section>
      )}
      <Field name="Also include">
        <Checkbox
          label="Frames and headers"
          hint="The raw bytes of every call. Known secrets are masked; look for others first."
          checked={options.frames}
          onChange={(frames) => setOptions({ ...options, frames })}
        />
        <Checkbox
          label="Notes and bookmarks"
          checked={options.notes}
          onChange={(notes) => setOptions({ ...options, notes })}
        />
      </Field>
    </FormDialog>
  );
}

function Contents({ contents }: { contents: PageContents }) {
  const { agents, attachments, messageCount, stepCount, frameCount, noteCount, size } = contents;
  const counts = [
    plural(messageCount, "message"),
    plural(stepCount, "step"),
    frameCount > 0 ? plural(frameCount, "frame") : "no frames or headers",
    noteCount > 0 ? plural(noteCount, "note") : "no notes",
  ];
  return (
    <>
      <p className="page-contents-total">
        <span>{counts.join(" · ")}</span>
        <strong>{formatSize(size)}</strong>
      </p>
      <Listing title={plural(agents.length, "agent")} rows={agents} />
      <Listing
        title={plural(attachments.length, "attachment")}
        rows={attachments.map(([name, size]) => [name, formatSize(size)])}
      />
    </>
  );
}

function Listing({ title, rows }: { title: string; rows: [string, string][] }) {
  return (
    <div>
      <h3 className="caption">{title}</h3>
      <ul {...SCROLLS}>
        {rows.slice(0, MOST_LISTED).map(([name, detail], nth) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: names repeat
          <li key={nth} title={`${name}\n${detail}`}>
            <bdi className="clip">{name}</bdi>
            <code className="clip">{detail}</code>
          </li>
        ))}
        {rows.length > MOST_LISTED && <li className="muted">and {formatCount(rows.length - MOST_LISTED)} more</li>}
      </ul>
    </div>
  );
}
