import type { Block, Exhibit, PartView, RecordingId } from "../backend";
import { BlockView } from "../parts";
import { formatSize } from "../widgets/format";
import { SCROLLS } from "../widgets/keys";
import "./ExhibitView.css";

/** An audience is told of a file that would be drawn as JSON, and not shown it. */
const isJson = (part: PartView) => part.viewer.kind === "json";

export function ExhibitView({ recording, exhibit }: { recording: RecordingId; exhibit: Exhibit }) {
  const jsonFiles = exhibit.blocks.flatMap((block) => (block.kind === "tiles" ? block.parts.filter(isJson) : []));
  const facts = [
    ...exhibit.facts,
    ...jsonFiles.map(({ saveAs, size }) => ["file", size === null ? saveAs : `${saveAs} · ${formatSize(size)}`]),
  ];
  const blocks = exhibit.blocks.flatMap((block): Block[] => {
    if (block.kind !== "tiles") return [block];
    const parts = block.parts.filter((part) => !isJson(part));
    return parts.length > 0 ? [{ ...block, parts }] : [];
  });
  return (
    <section className="exhibit" aria-label="Exhibit" {...SCROLLS}>
      <h3 className="caption clip">{exhibit.heading}</h3>
      {blocks.map((block, nth) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: blocks have only their order
        <BlockView key={nth} recording={recording} block={block} savesText={false} />
      ))}
      {facts.length > 0 && (
        <dl>
          {facts.map(([name, value], nth) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: names repeat
            <div key={nth}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {exhibit.isPartial && <p className="exhibit-more muted">There is more in the conversation.</p>}
    </section>
  );
}
