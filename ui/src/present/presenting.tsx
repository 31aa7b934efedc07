// The presentation with what only the window can do, and the ways into it.

import { Presentation as Screen } from "lucide-react";
import { useEffect } from "react";
import { backend, type RecordingId } from "../backend";
import { pause } from "../timeline/playback";
import { Button } from "../widgets/Button";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { reportFailure } from "../widgets/Notices";
import { type KeyedAction, withKeys } from "../workbench/actions";
import { watchDemo } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { Presentation } from "./Presentation";
import { StepEditor } from "./StepEditor";

function FullScreenPresentation(props: Closable & { recording: RecordingId; autoplay: boolean }) {
  useEffect(() => {
    backend.setFullscreen(true).catch(reportFailure);
    return () => void backend.setFullscreen(false).catch(reportFailure);
  }, []);
  return <Presentation key={props.recording} {...props} StepEditor={StepEditor} />;
}

function present(autoplay: boolean): void {
  const { recording } = useView.getState();
  pause();
  if (recording !== null) showDialog(FullScreenPresentation, { recording, autoplay });
}

/** Sets the demo's team to work, and presents it as it goes. */
export async function watchTeam(): Promise<void> {
  if (await watchDemo()) present(true);
}

export const PRESENT: KeyedAction = {
  name: "Present",
  keys: ["Mod+Shift+P"],
  synonyms: "presentation slides full screen",
  run: () => present(false),
};

export function PresentButton() {
  return (
    <Button
      icon={Screen}
      title={withKeys("Show this recording in full screen, a step at a time", PRESENT)}
      onClick={PRESENT.run}
    >
      Present
    </Button>
  );
}
