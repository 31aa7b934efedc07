import type { ReactNode } from "react";
import { openLink } from "../../widgets/system";

/** Opens in the system's browser if the backend accepts the address, and otherwise says why not. */
export function Link({ url, children }: { url: string; children: ReactNode }) {
  function open(event: { stopPropagation(): void }) {
    // A linked image is a link within a link.
    event.stopPropagation();
    openLink(url);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: the webview's menu or a middle click would follow an href itself
    <span
      role="link"
      className="link"
      tabIndex={0}
      title={url}
      onClick={open}
      onKeyDown={(event) => event.key === "Enter" && open(event)}
    >
      {children}
    </span>
  );
}
