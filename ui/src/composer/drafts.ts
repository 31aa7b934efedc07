// What has been written to each agent and not yet sent. It is kept apart from the view, so typing redraws nothing else.

import { create } from "zustand";
import { type Attachment, backend, type Delivery, type DraftOptions, type DraftPart } from "../backend";
import { reportFailure } from "../widgets/Notices";

/** What goes with the text: a file, or a field that the user fills in. */
export type Extra = { id: number } & (
  | { kind: "file"; attachment: Attachment }
  | { kind: "url" | "data" | "metadata"; text: string }
);

export interface Unsent {
  text: string;
  extras: Extra[];
  delivery: Delivery;
  options: DraftOptions;
  /** Set when text was put in from elsewhere; the composer takes the focus and clears it. */
  wantsFocus: boolean;
}

const BLANK: Unsent = {
  text: "",
  extras: [],
  delivery: "stream",
  options: { acceptedOutputModes: [], historyLength: null, referenceTaskIds: [] },
  wantsFocus: false,
};
const useDrafts = create<Record<string, Unsent>>(() => ({}));
let lastExtraId = 0;

export function useDraft(address: string): Unsent {
  return useDrafts((drafts) => drafts[address] ?? BLANK);
}

export function editDraft(address: string, edit: (draft: Unsent) => Partial<Unsent>): void {
  useDrafts.setState((drafts) => {
    const draft = drafts[address] ?? BLANK;
    return { [address]: { ...draft, ...edit(draft) } };
  });
}

export function offerText(address: string, text: string): void {
  editDraft(address, () => ({ text, wantsFocus: true }));
}

export function addField(address: string, kind: "url" | "data" | "metadata"): void {
  editDraft(address, ({ extras }) => ({ extras: [...extras, { id: ++lastExtraId, kind, text: "" }] }));
}

function addAttachment(address: string, attachment: Attachment): void {
  editDraft(address, ({ extras }) => ({ extras: [...extras, { id: ++lastExtraId, kind: "file", attachment }] }));
}

/** One after another, so that the parts keep the order in which the files were given. */
export async function addFiles(address: string, files: (File | string)[]): Promise<void> {
  for (const file of files) {
    const attaching = typeof file === "string" ? backend.attachPath(file) : backend.attachFile(file);
    await attaching.then((attachment) => addAttachment(address, attachment), reportFailure);
  }
}

/** The backend reads the clipboard, because WebKitGTK shows a page neither copied files nor a copied image. */
export function addCopied(address: string): void {
  backend.attachClipboard().then((attachments) => {
    for (const attachment of attachments) addAttachment(address, attachment);
  }, reportFailure);
}

export function removeExtra(address: string, extra: Extra): void {
  editDraft(address, ({ extras }) => ({ extras: extras.filter(({ id }) => id !== extra.id) }));
  if (extra.kind === "file") backend.detach(extra.attachment.id).catch(reportFailure);
}

/** Leaves whatever was added while the message was on its way. */
export function clearSent(address: string, sent: Unsent): void {
  editDraft(address, ({ text, extras }) => ({
    text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
    extras: extras.filter(({ id }) => !sent.extras.some((extra) => extra.id === id)),
  }));
}

/** A field that was left empty is left out. */
export function contentOf({ text, extras }: Unsent): { parts: DraftPart[]; metadata: string | null } {
  const parts: DraftPart[] = text === "" ? [] : [{ kind: "text", text }];
  let metadata: string | null = null;
  for (const extra of extras) {
    if (extra.kind === "file") parts.push({ kind: "file", attachment: extra.attachment.id });
    else if (extra.text === "") continue;
    else if (extra.kind === "url") parts.push({ kind: "url", url: extra.text });
    else if (extra.kind === "data") parts.push({ kind: "data", json: extra.text });
    else metadata = extra.text;
  }
  return { parts, metadata };
}
