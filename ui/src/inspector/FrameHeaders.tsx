import type { Finding, FrameView } from "../backend";
import { SEVERITY_TONES } from "../widgets/Findings";
import { SCROLLS } from "../widgets/keys";

/** Both sides' headers. A finding is about the side that its frame is on. */
export function FrameHeaders({ frame, finding }: { frame: FrameView; finding?: Finding }) {
  const { method, url, status, requestHeaders, responseHeaders, credentials } = frame.exchange;
  return (
    <div className="frame-text" {...SCROLLS}>
      <HeaderList title={`${method} ${url}`} headers={requestHeaders} finding={frame.isRequest ? finding : undefined} />
      {credentials.length > 0 && (
        <HeaderList
          title="Fingerprints of the credentials"
          headers={credentials.map(({ place, fingerprint }) => [place, fingerprint])}
        />
      )}
      <HeaderList
        title={status === null ? "No response" : `HTTP ${status}`}
        headers={responseHeaders}
        finding={frame.isRequest ? undefined : finding}
      />
    </div>
  );
}

function bringIntoView(line: HTMLElement | null): void {
  line?.scrollIntoView({ block: "nearest" });
}

function HeaderList({ title, headers, finding }: { title: string; headers: [string, string][]; finding?: Finding }) {
  const isAtFault = (name: string) => name.toLowerCase() === finding?.header;
  const highlighted = finding && { "data-tone": SEVERITY_TONES[finding.severity], ref: bringIntoView };
  return (
    <div className="frame-headers">
      <h3>{title}</h3>
      {headers.map(([name, value], nth) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a header may be repeated, so only its place identifies it
        <p key={nth} {...(isAtFault(name) && highlighted)}>
          <span>{name}:</span> {value}
        </p>
      ))}
      {finding?.header && !headers.some(([name]) => isAtFault(name)) && (
        <p {...highlighted}>
          <span>{finding.header}</span> <i>was not sent</i>
        </p>
      )}
    </div>
  );
}
