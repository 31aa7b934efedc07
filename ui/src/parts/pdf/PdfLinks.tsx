import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { useCallback } from "react";
import { useAnswer } from "../../backend/useAnswer";
import { openLink } from "../../widgets/system";
import "./PdfLinks.css";

const MOST_LINKS = 500;

/** What is read of the annotations, which pdf.js leaves untyped. */
interface Annotation {
  id: string;
  subtype: string;
  rect: number[];
  url?: string;
  /** A destination or its name. */
  dest?: unknown[] | string;
}

interface PdfLinksProps {
  pdf: PDFDocumentProxy;
  page: PDFPageProxy;
  onTurn: (pageNumber: number) => void;
}

/** Lies over a page. As in Markdown, no address reaches an attribute that the webview would follow. */
export function PdfLinks({ pdf, page, onTurn }: PdfLinksProps) {
  const { data: links } = useAnswer(useCallback(() => linksOn(pdf, page), [pdf, page]));
  return links?.map(({ id, box, target }) => {
    const isOutside = typeof target === "string";
    const label = isOutside ? `Open ${target}` : `Go to page ${target}`;
    return (
      <button
        key={id}
        type="button"
        className="pdf-link"
        style={box}
        aria-label={label}
        title={label}
        onClick={() => (isOutside ? openLink(target) : onTurn(target))}
      />
    );
  });
}

/** A link's target is an address or a page number. One that has neither is left out. */
async function linksOn(pdf: PDFDocumentProxy, page: PDFPageProxy) {
  const annotations: Annotation[] = await page.getAnnotations();
  const links = [];
  for (const { id, rect, url, dest } of annotations.filter(({ subtype }) => subtype === "Link").slice(0, MOST_LINKS)) {
    const target = url ?? (await pageNumberOf(pdf, dest).catch(() => null));
    if (target) links.push({ id, target, box: boxOf(page, rect) });
  }
  return links;
}

async function pageNumberOf(pdf: PDFDocumentProxy, dest: Annotation["dest"]): Promise<number | null> {
  const [place] = (typeof dest === "string" ? await pdf.getDestination(dest) : dest) ?? [];
  const index = Number.isInteger(place) ? place : await pdf.getPageIndex(place);
  return index >= 0 && index < pdf.numPages ? index + 1 : null;
}

/** In shares of the page, so that it holds at every scale. */
function boxOf(page: PDFPageProxy, rect: number[]) {
  const viewport = page.getViewport({ scale: 1 });
  const [x1, y1, x2, y2] = viewport.convertToViewportRectangle(rect);
  const across = (length: number) => `${(100 * length) / viewport.width}%`;
  const down = (length: number) => `${(100 * length) / viewport.height}%`;
  return {
    left: across(Math.min(x1, x2)),
    top: down(Math.min(y1, y2)),
    width: across(Math.abs(x2 - x1)),
    height: down(Math.abs(y2 - y1)),
  };
}
