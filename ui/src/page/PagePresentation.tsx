import { useEffect } from "react";
import type { RecordingId } from "../backend";
import { Presentation } from "../present/Presentation";
import type { Closable } from "../widgets/DialogHost";

export function PagePresentation({ recording, onClose }: { recording: RecordingId } & Closable) {
  useEffect(() => {
    // A browser may refuse, or have no full screen, and the presentation then fills the tab.
    document.documentElement.requestFullscreen?.().catch(() => {});
    // The browser keeps the Escape that ends full screen to itself.
    const onChange = () => document.fullscreenElement || onClose();
    document.addEventListener("fullscreenchange", onChange);
    return () => {
      document.removeEventListener("fullscreenchange", onChange);
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [onClose]);
  return <Presentation recording={recording} onClose={onClose} />;
}
