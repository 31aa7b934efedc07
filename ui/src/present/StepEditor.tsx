import { useState } from "react";
import { backend, type StepEdit } from "../backend";
import { Checkbox, Input, textOrNull } from "../widgets/fields";
import { reportFailure } from "../widgets/Notices";
import type { StepEditorProps } from "./Presentation";
import "./StepEditor.css";

/** Edits are saved in the order in which they were made, even from one step to the next. */
let saving = Promise.resolve();

/** Saves at every change, so there is nothing to lose by moving on. */
export function StepEditor({ recording, step, onEdited }: StepEditorProps) {
  const [draft, setDraft] = useState(step.edit);

  function change(changes: Partial<StepEdit>) {
    const typed = { ...draft, ...changes };
    const edit = { ...typed, caption: textOrNull(typed.caption ?? ""), note: textOrNull(typed.note ?? "") };
    setDraft(typed);
    saving = saving.then(() => backend.editStep(recording, step.message.key, edit)).then(onEdited, reportFailure);
  }

  return (
    <div className="step-editor">
      <Input
        type="text"
        label="Caption"
        placeholder="Your own caption"
        value={draft.caption ?? ""}
        onChange={(caption) => change({ caption })}
      />
      <Input
        type="text"
        label="Presenter’s note"
        placeholder="A note under it"
        value={draft.note ?? ""}
        onChange={(note) => change({ note })}
      />
      <Checkbox label="Hide this step" checked={draft.hidden} onChange={(hidden) => change({ hidden })} />
    </div>
  );
}
