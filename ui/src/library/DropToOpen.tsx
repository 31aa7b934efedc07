import { useFileDrop } from "./dropping";
import { openFile } from "./files";
import "./DropToOpen.css";

/** Stops at a file that is refused, so that the reason stays in sight. */
async function openInTurn(paths: string[]): Promise<void> {
  for (const path of paths) if (!(await openFile(path))) return;
}

export function DropToOpen() {
  if (!useFileDrop("open", openInTurn)) return null;
  return (
    <div className="drop-to-open">
      <p>
        <strong>Drop to open</strong>A recording, a HAR file or a saved stream. To attach a file, drop it on the
        message.
      </p>
    </div>
  );
}
