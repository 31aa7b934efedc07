import { createRoot } from "react-dom/client";
import type { PartProps } from "../content";
import { Placement } from "./Frame";
import { PartContent } from "./PartContent";

/** The dialog has a root of its own, so that it stays open when a stream carries its tile out of sight. */
export function openEnlarged(props: PartProps): void {
  const opener = document.activeElement as HTMLElement | null;
  const root = createRoot(document.createElement("div"));
  function close() {
    root.unmount();
    opener?.focus({ preventScroll: true });
  }
  root.render(
    <Placement value={{ kind: "dialog", close }}>
      <PartContent {...props} />
    </Placement>,
  );
}
