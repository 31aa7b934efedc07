// What pdf.js needs beside its library. An exported page has its own, smaller set.

import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

/** Character maps, the standard fonts and image decoders, with their licences. Each is read only if a PDF needs it. */
export const DATA_FILES = import.meta.glob<string>(
  ["/node_modules/pdfjs-dist/{cmaps,standard_fonts,wasm}/*", "!**/*.js", "!**/qcms*"],
  { eager: true, exhaustive: true, query: "?url", import: "default" },
);

export const USES_SYSTEM_FONTS: boolean = false;

export const startWorker = () => new Worker(workerUrl, { type: "module" });
