import { Bookmark, MessageSquarePlus, MessageSquareText, Trash2 } from "lucide-react";
import { useState } from "react";
import { backend, type Note, type RecordingId } from "../backend";
import { Button } from "../widgets/Button";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { formatCount } from "../widgets/format";
import { isSubmitKey } from "../widgets/keys";
import { reportFailure } from "../widgets/Notices";
import { ActionButton } from "../workbench/ActionButton";
import { type KeyedAction, useActions } from "../workbench/actions";
import { inTurn } from "./playback";

interface Place {
  recording: RecordingId;
  position: number;
  note?: Note;
}

function atPresentPlace(act: (place: Place) => unknown): void {
  inTurn(async (recording, at) => {
    const [{ position }, notes] = await Promise.all([backend.overview(recording, at), backend.notes(recording)]);
    await act({ recording, position, note: notes.find((note) => note.position === position) });
  });
}

const editNote = (place: Place) => showDialog(NoteDialog, place);

/** One key press must not throw written words away, so a note is opened instead. */
function toggleBookmark(place: Place) {
  const { recording, position, note } = place;
  return note?.text ? editNote(place) : backend.setNote(recording, position, note ? null : "");
}

const BOOKMARK: KeyedAction = { name: "Bookmark", keys: ["B"], run: () => atPresentPlace(toggleBookmark) };
const WRITE: KeyedAction = { name: "Add or edit a note", keys: ["N"], run: () => atPresentPlace(editNote) };
const NOTE_ACTIONS = { title: "Notes", actions: [BOOKMARK, WRITE] };

/** `note` is the one at the position shown. */
export function NoteEditor({ note }: { note?: Note }) {
  useActions(NOTE_ACTIONS);
  return (
    <>
      <ActionButton action={BOOKMARK} icon={Bookmark} aria-pressed={note !== undefined} />
      <ActionButton
        action={WRITE}
        icon={note?.text ? MessageSquareText : MessageSquarePlus}
        label={note?.text ? "Edit the note" : "Add a note"}
      />
    </>
  );
}

function NoteDialog({ recording, position, note, onClose }: Place & Closable) {
  const [text, setText] = useState(note?.text ?? "");
  return (
    <FormDialog
      title={`Note at frame ${formatCount(position)}`}
      submitLabel="Save"
      onSubmit={() => backend.setNote(recording, position, text.trim()).then(() => true)}
      onClose={onClose}
    >
      <textarea
        className="input"
        aria-label="Note"
        rows={4}
        // biome-ignore lint/a11y/noAutofocus: it is the dialog's only field
        autoFocus
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (!isSubmitKey(event.nativeEvent)) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <div className="form-row">
        <p className="field-hint spacer">It is kept in the recording. With no text, it is a bookmark.</p>
        {note && (
          <Button icon={Trash2} onClick={() => backend.setNote(recording, position, null).then(onClose, reportFailure)}>
            Remove
          </Button>
        )}
      </div>
    </FormDialog>
  );
}
