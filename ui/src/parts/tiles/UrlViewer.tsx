import { Link } from "lucide-react";
import { backend, READ_ONLY } from "../../backend";
import { Button } from "../../widgets/Button";
import { ProblemView } from "../../widgets/ProblemView";
import { useAction } from "../../widgets/useAction";
import type { PartProps } from "../content";
import { Frame } from "./Frame";

/** A URL part before it is fetched. The fetch is recorded, which gives the part content and so another viewer. */
export function UrlViewer({ recording, part, url }: PartProps & { url: string }) {
  const { busy, problem, run } = useAction();
  return (
    <Frame recording={recording} part={part} detail="not fetched" complete>
      <div className="unfetched">
        <Link aria-hidden />
        <span className="clip spacer" title={url}>
          {url}
        </span>
        {!READ_ONLY && (
          <Button disabled={busy} onClick={() => run(() => backend.fetchUrl(recording, url))}>
            {busy ? "Fetching…" : "Preview"}
          </Button>
        )}
      </div>
      {problem && <ProblemView problem={problem} compact />}
    </Frame>
  );
}
