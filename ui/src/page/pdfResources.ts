// The page's stand-in for parts/pdf/resources.ts. The character maps and text fonts would double the page's size.

// Bundled as a classic worker, because Chromium starts no module worker from a `file:` page.
import PdfWorker from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?worker&inline";

export const DATA_FILES = import.meta.glob<string>(
  "/node_modules/pdfjs-dist/{standard_fonts/Foxit{Symbol,Dingbats}.pfb,wasm/{jbig2,openjpeg}.wasm}",
  { eager: true, exhaustive: true, query: "?url", import: "default" },
);

export const USES_SYSTEM_FONTS = true;

export const startWorker = () => new PdfWorker();
