import { FileLock, FileX } from "lucide-react";
import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { PixelsPerInch } from "pdfjs-dist/legacy/build/pdf.mjs";
import { use, useEffect, useState } from "react";
import { asProblem } from "../../backend/problem";
import { SCROLLS } from "../../widgets/keys";
import { useRemembered } from "../../widgets/useRemembered";
import { contentKey } from "../content";
import { Pager } from "../Pager";
import { Frame, Placement } from "../tiles/Frame";
import { Placard } from "../tiles/Placard";
import type { ViewerProps } from "../tiles/viewers";
import { fitWhole, fitWidth, useZoom } from "../zoom/useZoom";
import { ZoomControls } from "../zoom/ZoomControls";
import { PdfLinks } from "./PdfLinks";
import { PdfPage } from "./PdfPage";
import { usePdf } from "./usePdf";

const ACTUAL_SIZE = PixelsPerInch.PDF_TO_CSS_UNITS;

/** One page at a time. Scripts and forms in the document are left inert. */
export default function PdfViewer(props: ViewerProps) {
  const inTile = use(Placement)?.kind === "tile";
  const { pdf, failure } = usePdf(props);
  const [pageNumber, setPageNumber] = useRemembered(`pdf page ${contentKey(props)}`, 1);
  const [page, setPage] = useState<PDFPageProxy>();
  const [pageFailure, setPageFailure] = useState<unknown>();
  const zoom = useZoom(page?.getViewport({ scale: ACTUAL_SIZE }) ?? null, inTile ? fitWidth : fitWhole);

  useEffect(() => {
    let wanted = true;
    setPageFailure(undefined);
    pdf?.getPage(pageNumber).then(
      (page) => wanted && setPage(page),
      (failure) => wanted && setPageFailure(failure),
    );
    return () => {
      wanted = false;
    };
  }, [pdf, pageNumber]);

  function followLink(to: number) {
    // The link goes with its page, and would take the focus with it.
    document.activeElement?.closest<HTMLElement>(".zoom-pane")?.focus({ preventScroll: true });
    setPageNumber(to);
  }

  const controls = pdf && (
    <>
      {pdf.numPages > 1 && <Pager page={pageNumber} pageCount={pdf.numPages} onTurn={setPageNumber} />}
      <ZoomControls zoom={zoom} brief={inTile} />
    </>
  );
  return (
    <Frame {...props} controls={controls} complete={Boolean(failure)}>
      {failure || pageFailure ? (
        <Unreadable what={failure ? "PDF" : "page"} failure={failure ?? pageFailure} />
      ) : (
        <div ref={zoom.attach} className="zoom-pane" {...SCROLLS}>
          {pdf && page && zoom.scale && (
            <PdfPage page={page} scale={zoom.scale * ACTUAL_SIZE} onFailure={setPageFailure}>
              <PdfLinks key={page.pageNumber} pdf={pdf} page={page} onTurn={followLink} />
            </PdfPage>
          )}
        </div>
      )}
    </Frame>
  );
}

function Unreadable({ what, failure }: { what: string; failure: unknown }) {
  if (failure instanceof Error && failure.name === "PasswordException") {
    return (
      <Placard icon={FileLock} title="This PDF needs a password">
        Save it and open it in a PDF reader.
      </Placard>
    );
  }
  return (
    <Placard icon={FileX} title={`This ${what} cannot be shown`}>
      {failure instanceof Error ? failure.message : asProblem(failure).cause}
    </Placard>
  );
}
