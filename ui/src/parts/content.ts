import { backend, type Content, type PartView, type RecordingId } from "../backend";

export interface ContentProps {
  recording: RecordingId;
  content: Content;
}

export interface PartProps {
  recording: RecordingId;
  part: PartView;
}

/** Equal keys mean equal bytes. */
export function contentKey({ recording, content }: ContentProps): string {
  return `${recording} ${content}`;
}

export async function fetchContent({ recording, content }: ContentProps): Promise<Response> {
  const response = await fetch(backend.contentUrl(recording, content));
  if (!response.ok) throw await response.json();
  return response;
}

/** What to highlight the part's text as. */
export function languageOf({ viewer }: PartView): string | null {
  if (viewer.kind === "code") return viewer.language;
  return viewer.kind === "html" || viewer.kind === "json" ? viewer.kind : null;
}
