import { Plug, Square } from "lucide-react";
import { backend } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { IconButton } from "../widgets/Button";
import { plural } from "../widgets/format";
import { reportFailure } from "../widgets/Notices";
import { reconnect } from "../workbench/navigation";
import { CopyAddress, RunningEntry, RunningList } from "./RunningEntry";

/** In a new recording, so that the one being served does not gain its own echo. */
function connectTo(address: string): void {
  void reconnect(address, () => backend.connect(null, address));
}

export function StandInList() {
  const { data: standIns = [] } = useAnswer(backend.standIns, LIBRARY);
  return (
    <RunningList title="Stand-ins">
      {standIns.map(({ address, title, turnCount, instant }) => {
        const serving = `Serving ${plural(turnCount, "turn")} ${instant ? "at once" : "at the recorded pace"}`;
        const name = (
          <span className="sidebar-name clip" title={`${title}\n${serving}`}>
            {title}
          </span>
        );
        return (
          <RunningEntry key={address} className="sidebar-stand-in" tone="green" name={name} detail={address}>
            <CopyAddress label="Copy the address" address={address} />
            <IconButton icon={Plug} label="Connect to the stand-in" onClick={() => connectTo(address)} />
            <IconButton
              icon={Square}
              label="Stop serving"
              onClick={() => backend.stopServing(address).catch(reportFailure)}
            />
          </RunningEntry>
        );
      })}
    </RunningList>
  );
}
