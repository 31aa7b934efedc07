// What the user asks of the system around the window: its browser, file dialogs and clipboard. Each reports its failure.

import { backend } from "../backend";
import { reportFailure, reportSuccess } from "./Notices";

export type PathKind = "file" | "folder";

/** The backend opens an http or https address in the browser, and refuses any other. */
export function openLink(url: string): void {
  backend.openLink(url).catch(reportFailure);
}

export function choosePath(kind: PathKind, onChosen: (path: string) => unknown): void {
  backend.choosePath(kind === "folder").then((path) => path !== null && onChosen(path), reportFailure);
}

/** Takes a save dialog's outcome, and returns whether anything was saved. */
export function confirmSaved(path: string | null): boolean {
  if (path !== null) reportSuccess(`Saved ${path}`);
  return path !== null;
}

/** WebKit allows a write only during the gesture, so the clipboard is handed a promise. */
export function copyText(source: string | Promise<string>, confirmation: string): void {
  const text = Promise.resolve(source);
  const item = new ClipboardItem({ "text/plain": text.then((text) => new Blob([text], { type: "text/plain" })) });
  Promise.all([text, navigator.clipboard.write([item])]).then(() => reportSuccess(confirmation), reportFailure);
}
