import { type PDFPageProxy, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import "./PdfPage.css";

/** 64 MB of pixels. Beyond this, a page is drawn coarser and stretched. */
const MOST_PIXELS = 2 ** 24;

interface PdfPageProps {
  page: PDFPageProxy;
  scale: number;
  onFailure: (failure: unknown) => void;
  /** Laid over the page once it is drawn. */
  children: ReactNode;
}

/** A picture of the page, under invisible text that can be selected. */
export function PdfPage({ page, scale, onFailure, children }: PdfPageProps) {
  const sheet = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<{ page: PDFPageProxy; scale: number }>();
  const { width, height } = page.getViewport({ scale });

  useEffect(() => {
    const viewport = page.getViewport({ scale });
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (viewport.width * viewport.height)));
    // Drawn apart and swapped in, so that the old picture stays until the new one is whole.
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(viewport.width * density);
    canvas.height = Math.ceil(viewport.height * density);
    const container = document.createElement("div");
    container.className = "pdf-text";

    const picture = page.render({ canvas, viewport, transform: [density, 0, 0, density, 0, 0] });
    const text = new TextLayer({ textContentSource: page.streamTextContent(), container, viewport });
    let wanted = true;
    Promise.all([picture.promise, text.render()]).then(
      () => {
        if (!wanted) return;
        sheet.current?.replaceChildren(canvas, container);
        setDrawn({ page, scale });
      },
      (failure) => wanted && onFailure(failure),
    );
    return () => {
      wanted = false;
      picture.cancel();
      text.cancel();
    };
  }, [page, scale, onFailure]);

  // A page is read from its top, and its decoded images are freed once another is shown.
  useEffect(() => {
    sheet.current?.closest(".zoom-pane")?.scrollTo({ top: 0 });
    return () => void page.cleanup();
  }, [page]);

  return (
    <div
      className="pdf-page"
      aria-busy={drawn?.page !== page || drawn.scale !== scale}
      style={{ width, height, "--total-scale-factor": scale * page.userUnit } as CSSProperties}
    >
      <div ref={sheet} className="pdf-sheet" />
      {drawn?.page === page && children}
    </div>
  );
}
