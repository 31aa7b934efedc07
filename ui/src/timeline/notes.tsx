// Shows bookmarks and notes. Changing them is `NoteEditor`'s job, which a read-only page leaves out.

import { Bookmark, MessageSquare } from "lucide-react";
import { memo, useCallback } from "react";
import { backend, type Note, type RecordingId } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { formatCount } from "../widgets/format";
import { travel, usePlayback } from "./playback";

const NO_NOTES: Note[] = [];

export function useNotes(recording: RecordingId): Note[] {
  const ask = useCallback(() => backend.notes(recording), [recording]);
  return useAnswer(ask, LIBRARY).data ?? NO_NOTES;
}

export const NoteMarks = memo(function NoteMarks({ notes, length }: { notes: Note[]; length: number }) {
  return notes.map(({ position, text, at }) => {
    const label = text ? `Note: ${text}` : `Bookmark at frame ${formatCount(position)}`;
    const Icon = text ? MessageSquare : Bookmark;
    return (
      <button
        key={position}
        type="button"
        className="note-mark"
        aria-label={label}
        title={label}
        style={{ left: `${Math.min(100, (100 * at) / (length || 1))}%` }}
        onClick={() => travel(() => position)}
      >
        <Icon aria-hidden />
      </button>
    );
  });
});

/** While playing, a note stays until the next one, since its frame passes too fast for reading. */
export function NoteText({ notes, position }: { notes: Note[]; position: number }) {
  const playing = usePlayback((playback) => playback.playing);
  const note = notes.findLast(
    (note) => note.text && (playing ? note.position <= position : note.position === position),
  );
  if (!note) return null;
  return (
    <p className="note-text" role="note" title={note.text}>
      <MessageSquare aria-hidden />
      <span className="clip">{note.text}</span>
    </p>
  );
}
