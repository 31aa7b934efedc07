import { KeyRound, ShieldOff } from "lucide-react";
import { backend } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { INSECURE_WARNING, showCertificates } from "../connection/CertificatesDialog";
import { useOptions } from "../connection/options";
import { showSignIn } from "../signin/SignInDialog";
import { IconButton } from "../widgets/Button";

/** What calls to the agent bear and what they skip. Each mark opens the form that changes it. */
export function SecurityMarks({ address }: { address: string }) {
  const { data: agents } = useAnswer(backend.agents, LIBRARY);
  const options = useOptions(address);
  return (
    <>
      {options?.tls?.insecure && (
        <button
          type="button"
          className="pill"
          data-tone="amber"
          title={INSECURE_WARNING}
          onClick={() => showCertificates(address)}
        >
          <ShieldOff aria-hidden />
          TLS not verified
        </button>
      )}
      {agents?.some((agent) => agent.address === address && agent.signedIn) && (
        <IconButton icon={KeyRound} label="Signed in" className="address-key" onClick={() => showSignIn(address)} />
      )}
    </>
  );
}
