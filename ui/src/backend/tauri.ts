// The window's backend. Nothing outside this folder knows of Tauri.

import { convertFileSrc } from "@tauri-apps/api/core";
import { getCurrentWebview } from "@tauri-apps/api/webview";
import { type Attachment, type Change, type Content, commands, events, type RecordingId } from "./bindings";
import { oncePerRound } from "./rounds";

/** Whether this is an exported page, which can show a recording and can neither change it nor reach an agent. */
export const READ_ONLY: boolean = false;

/** `point` is in CSS pixels. */
export type FileDrag =
  { kind: "left" } | { kind: "over" | "dropped"; paths: string[]; point: { x: number; y: number } };

function schemeUrl(route: string, query: Record<string, string>): string {
  return `${convertFileSrc("", "lens")}${route}?${new URLSearchParams(query)}`;
}

// One listener for the window's whole life: registering one takes a round trip, in which a change could be missed.
const changeListeners = new Set<(change: Change) => void>();
void events.changed.listen(({ payload }) => {
  for (const listener of changeListeners) listener(payload);
});

/** Every call that fails throws a `Problem`. The `on…` functions return a function that unsubscribes. */
export const backend = {
  ...commands,
  // Several panes show something of each of these.
  overview: oncePerRound(commands.overview),
  task: oncePerRound(commands.task),
  agent: oncePerRound(commands.agent),
  agents: oncePerRound(commands.agents),
  options: oncePerRound(commands.options),

  contentUrl(recording: RecordingId, content: Content): string {
    return schemeUrl("content", { recording, content });
  },

  async attachFile(file: File): Promise<Attachment> {
    // WebKitGTK cannot hand a Blob to a custom scheme, and a header of our own would need a preflight.
    const url = schemeUrl("attachment", { filename: file.name, mediaType: file.type });
    const response = await fetch(url, { method: "POST", body: await file.arrayBuffer() });
    if (!response.ok) throw await response.json();
    return response.json();
  },

  onChange(listener: (change: Change) => void): () => void {
    changeListeners.add(listener);
    return () => changeListeners.delete(listener);
  },

  onFilesDropped(listener: (drag: FileDrag) => void): () => void {
    let paths: string[] = [];
    const listening = getCurrentWebview().onDragDropEvent(({ payload }) => {
      if (payload.type === "leave") return listener({ kind: "left" });
      if (payload.type !== "over") paths = payload.paths;
      // The position is called physical everywhere, and is so only on Windows.
      const scale = navigator.platform.startsWith("Win") ? devicePixelRatio : 1;
      const point = { x: payload.position.x / scale, y: payload.position.y / scale };
      listener({ kind: payload.type === "drop" ? "dropped" : "over", paths, point });
    });
    return () => void listening.then((stop) => stop());
  },
};
