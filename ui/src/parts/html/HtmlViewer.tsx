import { Code, FileCode } from "lucide-react";
import { useCallback } from "react";
import { useAnswer } from "../../backend/useAnswer";
import { Button } from "../../widgets/Button";
import { ProblemView } from "../../widgets/ProblemView";
import { useRemembered } from "../../widgets/useRemembered";
import { type ContentProps, contentKey, fetchContent } from "../content";
import { RawText } from "../text/RawText";
import { Frame } from "../tiles/Frame";
import { Placard } from "../tiles/Placard";
import { useOtherView } from "../tiles/useOtherView";
import type { ViewerProps } from "../tiles/viewers";
import { inertPage } from "./inertPage";
import "./HtmlViewer.css";

/** A page cannot be laid out in pieces, and the window stands still until it is done. */
const LARGEST_UNASKED = 1_000_000;

export default function HtmlViewer(props: ViewerProps) {
  const { recording, content, part } = props;
  const [showsSource, toggle] = useOtherView(props, Code, "Show source");
  const [isAsked, setAsked] = useRemembered(`large page ${contentKey(props)}`, false);
  return (
    <Frame {...props} toggle={toggle} detail={showsSource ? undefined : "no scripts, no network"}>
      {showsSource ? (
        <RawText recording={recording} content={content} language="html" />
      ) : isAsked || (part.size ?? 0) <= LARGEST_UNASKED ? (
        <Sandbox recording={recording} content={content} title={part.saveAs} />
      ) : (
        <Placard icon={FileCode} title="This page is large">
          <p>The window may pause while it is drawn.</p>
          <Button onClick={() => setAsked(true)}>Draw it</Button>
        </Placard>
      )}
    </Frame>
  );
}

function Sandbox({ recording, content, title }: ContentProps & { title: string }) {
  const ask = useCallback(
    async () => inertPage(await (await fetchContent({ recording, content })).text()),
    [recording, content],
  );
  const { data: page, problem } = useAnswer(ask);
  if (problem) return <ProblemView problem={problem} />;
  return page && <iframe className="html-page" title={title} sandbox="" srcDoc={page} />;
}
