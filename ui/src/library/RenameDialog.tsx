import { useState } from "react";
import { backend, type RecordingId } from "../backend";
import type { Closable } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { InputField } from "../widgets/fields";

export function RenameDialog({ entry, onClose }: { entry: { id: RecordingId; title: string } } & Closable) {
  const [title, setTitle] = useState(entry.title);
  return (
    <FormDialog
      title="Rename the recording"
      submitLabel="Rename"
      onSubmit={() => backend.renameRecording(entry.id, title).then(() => true)}
      onClose={onClose}
    >
      <InputField
        label="Title"
        className="input"
        hint="Left blank, it takes its title from the conversation again."
        autoFocus
        value={title}
        onFocus={({ target }) => target.select()}
        onChange={setTitle}
      />
    </FormDialog>
  );
}
