import { useCallback } from "react";
import { backend } from "../../backend";
import { useAnswer } from "../../backend/useAnswer";
import { SCROLLS } from "../../widgets/keys";
import { ProblemView } from "../../widgets/ProblemView";
import { useRemembered } from "../../widgets/useRemembered";
import { Code } from "../code/Code";
import { type ContentProps, contentKey } from "../content";
import { Pager } from "../Pager";
import "./RawText.css";

/** Some bytes as text, a page at a time. Fills its container. */
export function RawText({ recording, content, language }: ContentProps & { language?: string | null }) {
  const [page, setPage] = useRemembered(`text page ${contentKey({ recording, content })}`, 1);
  const ask = useCallback(() => backend.textPage(recording, content, page - 1), [recording, content, page]);
  const { data, problem } = useAnswer(ask);

  if (problem) return <ProblemView problem={problem} />;
  return (
    <div className="raw-text">
      {/* The key starts each page at its top. */}
      <pre key={data?.page} {...SCROLLS}>
        {data && <Code text={data.text} language={language} />}
      </pre>
      {data && data.pageCount > 1 && (
        <footer className="viewer-footer">
          <Pager page={page} pageCount={data.pageCount} onTurn={setPage} />
        </footer>
      )}
    </div>
  );
}
