import { Presentation, Radio } from "lucide-react";
import type { RecordingId } from "../backend";
import { CAPTURE } from "../capture/action";
import { watchTeam } from "../present/presenting";
import { Button } from "../widgets/Button";
import { ExportMenu } from "./ExportMenu";
import { FlowTab } from "./FlowTab";

/** The Flow tab with what only the window can do. */
export function WindowFlowTab({ recording }: { recording: RecordingId }) {
  const ways = (
    <>
      <Button icon={Radio} onClick={CAPTURE.run}>
        Capture…
      </Button>
      <Button icon={Presentation} onClick={watchTeam}>
        Watch a team of agents
      </Button>
    </>
  );
  return <FlowTab recording={recording} ExportMenu={ExportMenu} waysToCapture={ways} />;
}
