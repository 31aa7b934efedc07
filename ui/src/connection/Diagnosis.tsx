import type { ComponentProps, ReactNode } from "react";
import { backend, type Fix, type Problem } from "../backend";
import { showSignIn } from "../signin/SignInDialog";
import { Button } from "../widgets/Button";
import { reportSuccess } from "../widgets/Notices";
import { ProblemView } from "../widgets/ProblemView";
import { openLink } from "../widgets/system";
import { reconnect } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { showCertificates } from "./CertificatesDialog";
import { BINDING_NAMES } from "./options";
import "./Diagnosis.css";

interface DiagnosisProps extends Omit<ComponentProps<typeof ProblemView>, "problem"> {
  problem: Problem;
  /** The agent that the fixes are for. */
  address: string;
}

/** A problem with an agent, and a button for each way to mend it. */
export function Diagnosis({ address, children, ...shown }: DiagnosisProps) {
  const { fixes } = shown.problem;
  return (
    <ProblemView {...shown}>
      {fixes.length > 0 && (
        <div className="fixes">
          {fixes.map((fix, nth) => (
            <Button
              key={JSON.stringify(fix)}
              variant={nth === 0 ? "primary" : "outlined"}
              onClick={() => apply(address, fix)}
            >
              <span>{fixWords(fix, nth === 0)}</span>
            </Button>
          ))}
        </div>
      )}
      {children}
    </ProblemView>
  );
}

/** A URL is shown whole, because the agent may have chosen it. */
function fixWords(fix: Fix, isBest: boolean): ReactNode {
  const around = (before: string, url: string, after = "") => (
    <>
      {before} <code>{url}</code> {after}
    </>
  );
  switch (fix.kind) {
    case "address":
      return around("Look for the card at", fix.address);
    case "endpoint":
      return around("Call", fix.url, isBest ? "instead" : "anyway");
    case "browse":
      return around("Open", fix.url, "in the browser");
    case "withoutCard":
      return `Use it as a ${BINDING_NAMES[fix.binding]} endpoint with no card`;
    case "followCard":
      return "Follow the card again";
    case "doubleBase64":
      return "Encode files twice";
    case "signIn":
      return "Sign in…";
    case "certificates":
      return "Certificates…";
  }
}

async function apply(address: string, fix: Fix): Promise<void> {
  if (fix.kind === "browse") return openLink(fix.url);
  if (fix.kind === "signIn") return showSignIn(address);
  if (fix.kind === "certificates") return showCertificates(address);
  const applied = await reconnect(address, (recording) => backend.applyFix(recording, address, fix));
  if (applied && useView.getState().tab === "Conversation") {
    reportSuccess("Connected again. Your message was not resent.");
  }
}
