import { Suspense } from "react";
import { ErrorBoundary } from "../../widgets/ErrorBoundary";
import type { PartProps } from "../content";
import { Frame } from "./Frame";
import { FileViewer } from "./plainViewers";
import { UrlViewer } from "./UrlViewer";
import { VIEWERS } from "./viewers";

/** A part in the viewer that suits it. */
export function PartContent(props: PartProps) {
  const { content, url } = props.part;
  if (content === null) return url === null ? <FileViewer {...props} /> : <UrlViewer {...props} url={url} />;
  const View = VIEWERS[props.part.viewer.kind];
  return (
    <ErrorBoundary>
      <Suspense fallback={<Frame {...props} />}>
        <View {...props} content={content} />
      </Suspense>
    </ErrorBoundary>
  );
}
