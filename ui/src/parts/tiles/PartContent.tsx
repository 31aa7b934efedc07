import { Suspense } from "react";
import { ErrorBoundary } from "../../widgets/ErrorBoundary";
import type { PartProps } from "../content";
import { Frame } from "./Frame";
import { FileViewer } from "./plainViewers";
import { UrlViewer } from "./UrlViewer";
import { VIEWERS } from "./viewers";

/** A part in the viewer that suits it. If that throws, the part keeps its name and can still be saved. */
export function PartContent(props: PartProps) {
  return (
    <ErrorBoundary surround={(problem) => <Frame {...props}>{problem}</Frame>}>
      <Suspense fallback={<Frame {...props} />}>
        <SuitedViewer {...props} />
      </Suspense>
    </ErrorBoundary>
  );
}

function SuitedViewer(props: PartProps) {
  const { content, url } = props.part;
  if (content === null) return url === null ? <FileViewer {...props} /> : <UrlViewer {...props} url={url} />;
  const View = VIEWERS[props.part.viewer.kind];
  return <View {...props} content={content} />;
}
