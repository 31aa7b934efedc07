// The legacy build carries the polyfills that WebKit needs.
import { getDocument, type PDFDocumentProxy, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import { useEffect, useState } from "react";
import { DATA_FILES, startWorker, USES_SYSTEM_FONTS } from "#pdf-resources";
import { type ContentProps, fetchContent } from "../content";

/** pdf.js asks for its data by file name, which the bundler has changed. */
class BundledData {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = Object.entries(DATA_FILES).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!url) throw new Error(`${filename} is not bundled`);
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
}

/** Opens a PDF in a worker of its own, so that one which never finishes parsing holds up no other. */
export function usePdf({ recording, content }: ContentProps): { pdf?: PDFDocumentProxy; failure?: unknown } {
  const [outcome, setOutcome] = useState({});

  useEffect(() => {
    const port = startWorker();
    const opening = fetchContent({ recording, content }).then(async (response) =>
      getDocument({
        data: await response.arrayBuffer(),
        worker: PDFWorker.create({ port }),
        BinaryDataFactory: BundledData,
        useWorkerFetch: false,
        useSystemFonts: USES_SYSTEM_FONTS,
        isEvalSupported: false,
      }),
    );
    let report: typeof setOutcome | null = setOutcome;
    opening
      .then((task) => task.promise)
      .then(
        (pdf) => report?.({ pdf }),
        (failure) => report?.({ failure }),
      );
    return () => {
      report = null;
      // Destroying the task removes the fonts that it added to the page. A stuck worker would never let it finish.
      const destroyed = opening.then((task) => task.destroy());
      void Promise.any([destroyed, new Promise((resolve) => setTimeout(resolve, 1000))]).then(() => port.terminate());
    };
  }, [recording, content]);

  return outcome;
}
