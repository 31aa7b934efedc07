// The backend says which kind of viewer suits a part. This says what draws each kind.

import { type ComponentType, lazy } from "react";
import { READ_ONLY, type Viewer } from "../../backend";
import type { ContentProps, PartProps } from "../content";
import { ImageViewer } from "../image/ImageViewer";
import { MediaViewer } from "../media/MediaViewer";
import { HexViewer } from "../table/HexViewer";
import { FileViewer, JsonViewer, TableViewer, TextViewer } from "./plainViewers";

/** A viewer draws a `Frame` with these props, and the part inside it. */
export type ViewerProps = PartProps & ContentProps;

export const VIEWERS: Record<Viewer["kind"], ComponentType<ViewerProps>> = {
  image: ImageViewer,
  pdf: lazy(() => import("../pdf/PdfViewer")),
  audio: MediaViewer,
  video: MediaViewer,
  json: JsonViewer,
  html: lazy(() => import("../html/HtmlViewer")),
  code: TextViewer,
  text: TextViewer,
  // An exported page has no backend to cut bytes into rows.
  table: READ_ONLY ? TextViewer : TableViewer,
  hex: READ_ONLY ? FileViewer : HexViewer,
};
