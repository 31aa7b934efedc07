import { Copy, Plug, Square } from "lucide-react";
import { backend } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { IconButton } from "../widgets/Button";
import { plural } from "../widgets/format";
import { reportFailure } from "../widgets/Notices";
import { reconnect } from "../workbench/navigation";
import { copyAddress } from "./copyAddress";

/** In a new recording, so that the one being served does not gain its own echo. */
function connectTo(address: string): void {
  void reconnect(address, () => backend.connect(null, address));
}

export function StandInList() {
  const { data: standIns = [] } = useAnswer(backend.standIns, LIBRARY);
  if (standIns.length === 0) return null;
  return (
    <>
      <div className="sidebar-heading">
        <h2 className="caption">Stand-ins</h2>
      </div>
      <div className="sidebar-stand-ins">
        {standIns.map(({ address, title, turnCount, instant }) => (
          <div key={address} className="sidebar-stand-in">
            <div>
              <span className="dot" data-tone="green" />
              <span
                className="sidebar-name clip"
                title={`${title}\nServing ${plural(turnCount, "turn")} ${instant ? "at once" : "at the recorded pace"}`}
              >
                {title}
              </span>
              <IconButton icon={Copy} label="Copy the address" onClick={() => copyAddress(address)} />
              <IconButton icon={Plug} label="Connect to the stand-in" onClick={() => connectTo(address)} />
              <IconButton
                icon={Square}
                label="Stop serving"
                onClick={() => backend.stopServing(address).catch(reportFailure)}
              />
            </div>
            <code className="clip" title={address}>
              {address}
            </code>
          </div>
        ))}
      </div>
    </>
  );
}
