import { Trash2 } from "lucide-react";
import { useCallback, useState } from "react";
import { backend, type PushConfig, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { Button, IconButton } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import type { Closable } from "../widgets/DialogHost";
import { Form } from "../widgets/Form";
import { Input, textOrNull } from "../widgets/fields";
import { shortId } from "../widgets/format";
import { ProblemView } from "../widgets/ProblemView";
import { useAction } from "../widgets/useAction";
import { NewPushConfig } from "./NewPushConfig";
import "./PushConfigs.css";

interface PushConfigsProps {
  recording: RecordingId;
  task: number;
  taskId: string;
}

/** Where the agent sends notifications of one task. */
export function PushConfigsDialog({ recording, task, taskId, onClose }: PushConfigsProps & Closable) {
  const [typedId, setTypedId] = useState("");
  /** A new object asks the agent again. */
  const [wanted, setWanted] = useState<{ id: string | null }>({ id: null });
  const ask = useCallback(() => backend.pushConfigs(recording, task, wanted.id), [recording, task, wanted]);
  const { data: configs, problem: unlisted } = useAnswer(ask);
  const { busy, problem, run } = useAction();

  const change = (call: () => Promise<null>) =>
    run(async () => {
      await call();
      setTypedId("");
      setWanted({ id: null });
    });

  return (
    <Dialog title={`Push configs of task ${shortId(taskId)}`} compact onClose={onClose}>
      <div className="form-fields push-listed">
        <Form className="form-row" onSubmit={() => setWanted({ id: textOrNull(typedId) })}>
          <Input label="Get a config by id" placeholder="Get a config by id" value={typedId} onChange={setTypedId} />
          <Button type="submit">{typedId.trim() ? "Get" : "List"}</Button>
        </Form>
        {unlisted ? (
          <ProblemView problem={unlisted} compact />
        ) : (
          <ul className="push-configs" aria-label="Push configs">
            {configs?.map((config) => (
              <ListedConfig
                key={`${config.id} ${config.url}`}
                config={config}
                onDelete={() => change(() => backend.deletePushConfig(recording, task, config.id ?? taskId))}
              />
            ))}
            {!configs?.length && (
              <li className="muted">{configs ? "The agent notifies nobody of this task." : "Asking the agent…"}</li>
            )}
          </ul>
        )}
      </div>
      <NewPushConfig
        busy={busy}
        problem={problem}
        onAdd={(config) => change(() => backend.setPushConfig(recording, task, config))}
      />
    </Dialog>
  );
}

function ListedConfig({ config, onDelete }: { config: PushConfig; onDelete: () => void }) {
  const { id, url, token, authScheme } = config;
  const facts = [id && `Id ${id}`, token && "with a token", authScheme && `${authScheme} authentication`];
  return (
    <li className="form-row">
      <div className="spacer">
        <code>{url}</code>
        <p className="field-hint">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <IconButton icon={Trash2} label={`Delete ${id ?? url}`} onClick={onDelete} />
    </li>
  );
}
