// Every viewer bids for a part, and the highest bid draws it. To show a new kind of content, add a row.

import { type ComponentType, lazy } from "react";
import type { PartView } from "../../backend";
import type { ContentProps, PartProps } from "../content";
import { ImageViewer } from "../image/ImageViewer";
import { FileViewer, JsonViewer, TextViewer } from "./plainViewers";

/** A viewer draws a `Frame` with these props, and the part inside it. */
export type ViewerProps = PartProps & ContentProps;

export interface Viewer {
  name: string;
  /** `mediaType` is empty if the part has none. */
  score: (mediaType: string, part: PartView) => number;
  View: ComponentType<ViewerProps>;
}

const JSON_TYPE = /[/+]json$/;
const TEXT_TYPE = /^text\/|[/+](xml|yaml|x-yaml|toml|javascript|x-ndjson|jsonl|sql|x-sh)$/;

const VIEWERS: Viewer[] = [
  { name: "file", score: () => 1, View: FileViewer },
  { name: "text", score: (type) => (TEXT_TYPE.test(type) ? 5 : 0), View: TextViewer },
  {
    name: "json",
    // A data part is JSON whatever media type it claims.
    score: (type, { kind }) => (kind === "data" || kind === "unknown" ? 20 : JSON_TYPE.test(type) ? 10 : 0),
    View: JsonViewer,
  },
  { name: "image", score: (type) => (type.startsWith("image/") ? 10 : 0), View: ImageViewer },
  { name: "pdf", score: (type) => (type === "application/pdf" ? 10 : 0), View: lazy(() => import("../pdf/PdfViewer")) },
];

export function viewerFor(part: PartView): Viewer {
  const bid = (viewer: Viewer) => viewer.score(part.mediaType ?? "", part);
  return VIEWERS.reduce((best, viewer) => (bid(viewer) > bid(best) ? viewer : best));
}
