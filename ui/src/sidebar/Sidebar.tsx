import { Radio, Search, SquarePen } from "lucide-react";
import logo from "../../../icons/icon.svg";
import { CAPTURE } from "../capture/action";
import { CaptureList } from "../capture/CaptureList";
import { SHOW_PALETTE } from "../palette/Palette";
import { Button } from "../widgets/Button";
import { ActionButton } from "../workbench/ActionButton";
import { withKeys } from "../workbench/actions";
import { newConversation } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { AgentList } from "./AgentList";
import { RecordingList } from "./RecordingList";
import { StandInList } from "./StandInList";
import { ThemeSwitch } from "./ThemeSwitch";
import "./Sidebar.css";

export function Sidebar() {
  const hasAgent = useView((view) => view.address !== null);
  return (
    <nav className="sidebar" aria-label="Agents and recordings">
      <div className="sidebar-brand">
        <img src={logo} alt="" width={22} height={22} />
        A2A Lens
        <ActionButton action={SHOW_PALETTE} icon={Search} />
      </div>
      <Button className="sidebar-new" icon={SquarePen} disabled={!hasAgent} onClick={newConversation}>
        New conversation
      </Button>
      <Button
        className="sidebar-new"
        icon={Radio}
        title={withKeys("Record the calls between agents", CAPTURE)}
        onClick={CAPTURE.run}
      >
        Capture
      </Button>
      <AgentList />
      <CaptureList />
      <StandInList />
      <RecordingList />
      <ThemeSwitch />
    </nav>
  );
}
