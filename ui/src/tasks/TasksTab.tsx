import { useState } from "react";
import { backend, type RecordingId } from "../backend";
import { Diagnosis } from "../connection/Diagnosis";
import { Button } from "../widgets/Button";
import { Form } from "../widgets/Form";
import { Input } from "../widgets/fields";
import { useAction } from "../widgets/useAction";
import { selectFrame, showTask, useView } from "../workbench/view";
import { TaskList } from "./TaskList";
import "./Tasks.css";

/** The tasks that the agent holds, whoever started them. */
export function TasksTab({ recording, address }: { recording: RecordingId; address: string }) {
  const [typedId, setTypedId] = useState("");
  const { busy, problem, run } = useAction();

  async function open(id: string) {
    const task = await backend.openTask(recording, address, id);
    const { latestWithBytes } = await backend.overview(recording, null);
    const view = useView.getState();
    if (task === null || view.recording !== recording || view.tab !== "Tasks") return;
    useView.setState({ at: null });
    showTask(task, latestWithBytes);
  }

  return (
    <section className="tasks" aria-label="Tasks">
      <Form className="form-row" onSubmit={() => run(() => open(typedId))}>
        <Input label="Open a task by id" placeholder="Open a task by id" value={typedId} onChange={setTypedId} />
        <Button type="submit" disabled={busy || !typedId.trim()}>
          Open
        </Button>
      </Form>
      {problem && <Diagnosis problem={problem} address={address} onShowFrame={selectFrame} />}
      <TaskList recording={recording} address={address} onOpen={(id) => run(() => open(id))} />
    </section>
  );
}
