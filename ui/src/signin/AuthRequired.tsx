import { KeyRound } from "lucide-react";
import { useCallback, useTransition } from "react";
import { backend, type RecordingId, type Row, type Target } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { useDraft } from "../composer/drafts";
import { Button } from "../widgets/Button";
import { reportFailure } from "../widgets/Notices";
import { followConversation, useView } from "../workbench/view";
import { showSignIn } from "./SignInDialog";

const SIGNED_IN = "I have signed in. Please continue.";
const AUTHORIZED = "I have authorized it. Please continue.";

function asksForAuth({ body }: Row): boolean {
  if (body.kind === "state") return body.state === "auth-required";
  return (
    body.kind === "content" && body.endsUnit && body.unit.kind === "message" && body.unit.state === "auth-required"
  );
}

/** Goes under every row. Under an agent's call for authorization, it offers the ways on for as long as the task waits. */
export function AuthRequired({ recording, row }: { recording: RecordingId; row: Row }) {
  const address = useView((view) => (view.at === null && asksForAuth(row) ? view.address : null));
  if (address === null || row.task === null) return null;
  return <WaysOn key={address} recording={recording} address={address} task={row.task} position={row.position} />;
}

interface WaysOnProps {
  recording: RecordingId;
  address: string;
  task: number;
  position: number;
}

function WaysOn({ recording, address, task, position }: WaysOnProps) {
  const askTarget = useCallback(async (): Promise<Target | undefined> => {
    const view = await backend.task(recording, null, task);
    // A task may have asked before, and been answered.
    if (view?.state !== "auth-required" || position < (view.path.at(-1)?.position ?? 0)) return;
    return (await backend.targets(recording, address)).find(
      ({ kind, taskId }) => kind === "answer" && taskId === view.id,
    );
  }, [recording, address, task, position]);
  const { data: target } = useAnswer(askTarget, recording);
  const { delivery, options } = useDraft(address);
  const [sending, startSending] = useTransition();
  if (!target) return null;

  const answer = (text: string) =>
    backend
      .send(recording, address, { parts: [{ kind: "text", text }], metadata: null, target, delivery, options })
      .then(followConversation);
  const sequel = { submitLabel: "Sign in and continue", reason: target.about, run: () => answer(SIGNED_IN) };
  return (
    <div className="form-row auth-required">
      <Button
        variant="primary"
        icon={KeyRound}
        title={`Signs in, then answers “${SIGNED_IN}”`}
        disabled={sending}
        onClick={() => showSignIn(address, sequel)}
      >
        Sign in and continue
      </Button>
      <div className="form-row">
        <Button
          title={`Answers “${AUTHORIZED}”`}
          disabled={sending}
          onClick={() => startSending(() => answer(AUTHORIZED).catch(reportFailure))}
        >
          Continue
        </Button>
        <span className="field-hint">if you authorized it elsewhere</span>
      </div>
    </div>
  );
}
