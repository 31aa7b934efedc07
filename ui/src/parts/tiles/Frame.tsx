import { ExternalLink, Maximize2 } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import type { PartView } from "../../backend";
import { IconButton } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { ErrorBoundary } from "../../widgets/ErrorBoundary";
import { formatSize } from "../../widgets/format";
import { openLink } from "../../widgets/system";
import type { PartProps } from "../content";
import { SaveButton } from "../SaveButton";

type Place = { kind: "tile"; enlarge(): void } | { kind: "dialog"; close(): void };

/** Where a viewer is drawn. */
export const Placement = createContext<Place | null>(null);

interface FrameProps extends PartProps {
  /** Said of the part in place of its size, such as its dimensions. */
  detail?: string;
  controls?: ReactNode;
  /** A button that switches to another view of the part. */
  toggle?: ReactNode;
  /** There is no more to see than the tile shows. */
  complete?: boolean;
  children?: ReactNode;
}

/** What surrounds every viewer: the part's name and its actions, as a tile's caption or a dialog's header. */
export function Frame({ recording, part, detail, controls, toggle, complete, children }: FrameProps) {
  const place = use(Placement);
  const { url, size, mediaType } = part;
  const sizeText = size === null ? null : formatSize(size);
  const summary = [nameOf(part), detail, mediaType, sizeText].filter(Boolean).join(" · ");
  const view = (
    <>
      {part.refusal && (
        <p className="tile-refusal" data-tone="amber" role="note">
          {part.refusal}
        </p>
      )}
      <ErrorBoundary>{children}</ErrorBoundary>
    </>
  );
  const actions = (
    <>
      {url && <IconButton icon={ExternalLink} label="Open link" title={`Open ${url}`} onClick={() => openLink(url)} />}
      <SaveButton recording={recording} part={part} />
    </>
  );

  if (place?.kind === "dialog") {
    const header = (
      <>
        {controls}
        {toggle}
        {actions}
      </>
    );
    return (
      <Dialog title={summary} actions={header} onClose={place.close}>
        {view}
      </Dialog>
    );
  }
  return (
    <>
      <div className="tile-view">
        {view}
        {controls && <div className="tile-controls">{controls}</div>}
      </div>
      <figcaption className="tile-caption">
        <span className="tile-words" title={summary}>
          <bdi className="clip">{nameOf(part)}</bdi>
          {(detail ?? sizeText) && <span> · {detail ?? sizeText}</span>}
        </span>
        {toggle}
        {!complete && <IconButton icon={Maximize2} label="Enlarge" onClick={place?.enlarge} />}
        {actions}
      </figcaption>
    </>
  );
}

function nameOf({ filename, kind, saveAs }: PartView): string {
  return filename || (kind === "data" ? "data" : kind === "unknown" ? "unknown part" : saveAs);
}
