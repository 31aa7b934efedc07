import { Copy, ExternalLink } from "lucide-react";
import type { SignInPrompt } from "../backend";
import { Button } from "../widgets/Button";
import { copyText, openLink } from "../widgets/system";
import { hostOf } from "./methods";

export function BrowserPrompt({ prompt: { url, code } }: { prompt: SignInPrompt }) {
  const copy = (text: string, what: string) => () => copyText(text, `Copied the ${what}`);
  return (
    <div className="sign-in-prompt" role="status">
      <h3>Finish in your browser</h3>
      <p>
        Sign in at <strong className="mono">{hostOf(url)}</strong>
        {code ? ", and enter or confirm this code." : ", and allow the access."}
      </p>
      {code && <code className="sign-in-code">{code}</code>}
      <div className="form-row">
        <Button icon={ExternalLink} autoFocus onClick={() => openLink(url)}>
          Open again
        </Button>
        <Button icon={Copy} title={url} onClick={copy(url, "link")}>
          Copy link
        </Button>
        {code && (
          <Button icon={Copy} onClick={copy(code, "code")}>
            Copy code
          </Button>
        )}
      </div>
      {code && <p className="muted mono">{url}</p>}
      <p className="muted">This goes on by itself when you have finished.</p>
    </div>
  );
}
