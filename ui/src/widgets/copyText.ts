import { reportFailure, reportSuccess } from "./Notices";

/** WebKit allows a write only during the gesture, so the clipboard is handed a promise. */
export function copyText(text: Promise<string>, confirmation: string): void {
  const item = new ClipboardItem({ "text/plain": text.then((text) => new Blob([text], { type: "text/plain" })) });
  Promise.all([text, navigator.clipboard.write([item])]).then(() => reportSuccess(confirmation), reportFailure);
}
