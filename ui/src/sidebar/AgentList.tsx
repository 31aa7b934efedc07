import { Globe, Play, Plus, ShieldOff, X } from "lucide-react";
import { focusAddress } from "../address/AddressBar";
import { type AgentEntry, backend, type Reach } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { INSECURE_WARNING } from "../connection/CertificatesDialog";
import { WAYS_TO_AN_AGENT } from "../discovery/ways";
import { IconButton } from "../widgets/Button";
import { Menu } from "../widgets/Menu";
import { reportFailure } from "../widgets/Notices";
import { switchToAgent, tryDemo } from "../workbench/navigation";
import { useView } from "../workbench/view";

const REACH: Record<Reach, { tone: string; words: string }> = {
  untried: { tone: "grey", words: "Not tried yet" },
  reached: { tone: "green", words: "Reached" },
  failed: { tone: "red", words: "Could not be reached" },
};

export function AgentList() {
  const { data: agents } = useAnswer(backend.agents, LIBRARY);
  const current = useView((view) => view.connecting ?? view.address);
  const welcomeIsGone = useView((view) => view.recording !== null);
  return (
    <>
      <div className="sidebar-heading">
        <h2 className="caption">Agents</h2>
        {welcomeIsGone && !agents?.some(({ demo }) => demo) && (
          <IconButton icon={Play} label="Try the demo" onClick={tryDemo} />
        )}
        <Menu actions={[{ label: "Type an address", icon: Globe, run: focusAddress }, ...WAYS_TO_AN_AGENT]}>
          <IconButton icon={Plus} label="Add an agent" />
        </Menu>
      </div>
      <div className="sidebar-agents">
        {agents?.map((agent) => (
          <SavedAgent key={agent.address} agent={agent} current={agent.address === current} />
        ))}
        {agents?.length === 0 && <p className="sidebar-empty">None saved yet</p>}
      </div>
    </>
  );
}

function SavedAgent({ agent, current }: { agent: AgentEntry; current: boolean }) {
  const { tone, words } = REACH[agent.reach];
  return (
    <div className="sidebar-agent">
      <button
        type="button"
        className="sidebar-item"
        aria-current={current}
        title={`${agent.name}\n${agent.address}\n${words}${agent.signedIn ? "\nSigned in" : ""}`}
        onClick={() => switchToAgent(agent)}
      >
        <span className={agent.reach === "untried" ? "dot dot-hollow" : "dot"} data-tone={tone} />
        <span className="sidebar-name clip">{agent.name}</span>
        <span className="sidebar-detail">{agent.reach === "failed" ? "failed" : agent.version}</span>
      </button>
      {agent.insecure && (
        <p className="sidebar-insecure" title={INSECURE_WARNING}>
          <ShieldOff aria-hidden />
          TLS not verified
        </p>
      )}
      <IconButton
        icon={X}
        label={`Forget ${agent.name}`}
        onClick={() => backend.forgetAgent(agent.address).catch(reportFailure)}
      />
    </div>
  );
}
