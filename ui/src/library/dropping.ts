// Decides what a drop of files means: on the composer they are attached, and anywhere else they are opened.

import { useEffect, useState } from "react";
import { backend, type FileDrag } from "../backend";

type Purpose = "attach" | "open";

const ALWAYS_OPENED = /\.(a2alens|har)$/i;

function pathsFor(purpose: Purpose, drag: FileDrag): string[] {
  if (drag.kind === "left") return [];
  const onComposer = Boolean(document.elementFromPoint(drag.point.x, drag.point.y)?.closest(".composer"));
  return drag.paths.filter((path) => purpose === (onComposer && !ALWAYS_OPENED.test(path) ? "attach" : "open"));
}

/** Returns whether files that would go to `onDrop`, which must be memoised, are being held over the window. */
export function useFileDrop(purpose: Purpose, onDrop: (paths: string[]) => unknown): boolean {
  const [held, setHeld] = useState(false);
  useEffect(
    () =>
      backend.onFilesDropped((drag) => {
        const paths = pathsFor(purpose, drag);
        setHeld(drag.kind === "over" && paths.length > 0);
        if (drag.kind === "dropped" && paths.length > 0) onDrop(paths);
      }),
    [purpose, onDrop],
  );
  return held;
}
