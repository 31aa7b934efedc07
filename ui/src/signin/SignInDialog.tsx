import { LogOut, Plus } from "lucide-react";
import { useCallback, useState } from "react";
import { type AgentOptions, backend, type Card, type Connected, type RecordingId, type SignInView } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { ClientCertificateFields, tlsOf } from "../connection/CertificatesDialog";
import { Button } from "../widgets/Button";
import { Caution } from "../widgets/Caution";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Checkbox, Field } from "../widgets/fields";
import { SCROLLS } from "../widgets/keys";
import { Menu, Select } from "../widgets/Menu";
import { reportFailure, reportSuccess } from "../widgets/Notices";
import { useView } from "../workbench/view";
import { BrowserPrompt } from "./BrowserPrompt";
import { EntryBox } from "./EntryBox";
import { BLANK_METHODS, isFilledIn, methodName } from "./methods";
import { useAttempt } from "./useAttempt";
import { type Entry, ownEntry, waysToSignIn } from "./ways";
import "./SignIn.css";

/** What the user is signing in for, which is done once they have. */
interface Sequel {
  submitLabel: string;
  reason: string | null;
  run: () => Promise<unknown>;
}

export function showSignIn(address: string, sequel?: Sequel): void {
  const { recording } = useView.getState();
  const asking = recording === null ? null : backend.agent(recording, null, address);
  Promise.all([asking, backend.signInView(address), backend.options(address)]).then(
    ([agent, opened, options]) =>
      showDialog(SignInDialog, { address, card: agent?.card?.card, opened, options, sequel }),
    reportFailure,
  );
}

interface SignInProps {
  address: string;
  card?: Card;
  /** How things stood when the form was opened. */
  opened: SignInView;
  options: AgentOptions;
  sequel?: Sequel;
}

function whereKept({ isInKeychain }: SignInView): string {
  return isInKeychain ? "Secrets are in the keychain." : "Secrets are in memory until A2A Lens closes.";
}

function SignInDialog({ address, card, opened, options, sequel, onClose }: SignInProps & Closable) {
  const [ways, setWays] = useState(() => waysToSignIn(card, opened.methods));
  const [chosen, setChosen] = useState(0);
  const [tls, setTls] = useState(tlsOf(options));
  const [remember, setRemember] = useState(opened.methods.length === 0 || opened.isInKeychain);
  const askView = useCallback(() => backend.signInView(address), [address]);
  const view = useAnswer(askView, LIBRARY).data ?? opened;
  const attempt = useAttempt(address);

  const entries = ways[chosen]?.entries ?? [];
  const setEntries = (entries: Entry[]) =>
    setWays(ways.map((way, nth) => (nth === chosen ? { ...way, entries } : way)));
  const methods = entries.flatMap(({ method }) => method ?? []);
  const needsCertificate = entries.some(({ scheme }) => scheme?.needsCertificate);
  const isComplete =
    methods.every(isFilledIn) && (needsCertificate ? tls.certificateFile !== null : methods.length > 0);

  async function signIn(recording: RecordingId | null): Promise<Connected> {
    const certified = needsCertificate ? await backend.setOptions(recording, address, { ...options, tls }) : null;
    if (certified && methods.length === 0) return certified;
    return backend.signIn(certified?.recording ?? recording, address, methods, remember && !view.noKeychain);
  }

  async function submit(): Promise<boolean> {
    const connected = await attempt.run(signIn);
    if (!connected) return false;
    // A refusal is mended here. Any other problem is on the Card tab, with its fixes.
    if (connected.problem?.fixes.some(({ kind }) => kind === "signIn")) throw connected.problem;
    if (connected.problem) return true;
    await sequel?.run();
    const now = await askView();
    const kept = methods.length > 0 ? (now.warning ?? whereKept(now)) : "Calls will bear the client certificate.";
    reportSuccess(`Signed in. ${kept}`);
    return true;
  }

  async function signOut(): Promise<void> {
    await backend.signOut(address);
    onClose();
    reportSuccess("Signed out. The credentials are forgotten.");
  }

  /** From the browser's step it goes back to the form, so that what was typed is not lost. */
  function leave(): void {
    attempt.cancel();
    if (!attempt.prompt) onClose();
  }

  const fields = (
    <>
      <p className="muted">
        To <code>{address}</code>
      </p>
      {sequel?.reason && (
        <p className="sign-in-reason" {...SCROLLS}>
          The agent says: {sequel.reason}
        </p>
      )}
      {view.methods.length > 0 && (
        <div className="form-row">
          <span className="spacer">Signed in. {whereKept(view)}</span>
          <Button icon={LogOut} onClick={() => signOut().catch(reportFailure)}>
            Sign out
          </Button>
        </div>
      )}
      {view.warning && <Caution>{view.warning}</Caution>}
      {ways.length > 1 && (
        <Field name="Sign in with" hint={entries.length > 1 ? "These are sent together." : undefined}>
          <Select
            label="Sign in with"
            choices={ways.map(({ label }, value) => ({ label, value }))}
            value={chosen}
            onChoose={setChosen}
          />
        </Field>
      )}
      {entries.map((entry, nth) => (
        <EntryBox
          key={entry.id}
          entry={entry}
          autoFocus={nth === 0 || !entry.scheme}
          certificateFields={<ClientCertificateFields tls={tls} onChange={setTls} />}
          onChange={(edited) => setEntries(entries.map((each) => (each === entry ? edited : each)))}
          onRemove={entries.length > 1 ? () => setEntries(entries.filter((each) => each !== entry)) : undefined}
        />
      ))}
      <div>
        <Menu
          actions={BLANK_METHODS.map((blank) => ({
            label: methodName(blank),
            run: () => setEntries([...entries, ownEntry(blank)]),
          }))}
        >
          <Button variant="quiet" icon={Plus}>
            Add a method
          </Button>
        </Menu>
      </div>
      {view.noKeychain ? (
        <Caution tone="grey">{view.noKeychain} Secrets stay in memory only, and are gone when A2A Lens closes.</Caution>
      ) : (
        <Checkbox
          label="Remember in the keychain"
          hint="Otherwise secrets stay in memory until A2A Lens closes. They are never written to a file."
          checked={remember}
          onChange={setRemember}
        />
      )}
    </>
  );

  return (
    <FormDialog
      title="Sign in"
      submitLabel={sequel?.submitLabel ?? "Sign in"}
      canSubmit={isComplete}
      onSubmit={submit}
      onClose={leave}
    >
      {attempt.prompt ? <BrowserPrompt prompt={attempt.prompt} /> : fields}
    </FormDialog>
  );
}
