import { FolderOpen, History, Layers, type LucideIcon, Play, Presentation, Workflow } from "lucide-react";
import logo from "../../../icons/icon.svg";
import { WAYS_TO_AN_AGENT } from "../discovery/ways";
import { chooseFileToOpen } from "../library/files";
import { SHOW_PALETTE } from "../palette/Palette";
import { watchTeam } from "../present/presenting";
import { Button } from "../widgets/Button";
import { formatKeys } from "./actions";
import { tryDemo } from "./navigation";
import "./Welcome.css";

const FEATURES: [LucideIcon, string, string][] = [
  [Workflow, "Watch tasks live", "Every state, the path between them and the time spent in each."],
  [Layers, "See every part", "Text, data, images and PDFs, each one click from the frame that carried it."],
  [History, "Go back in time", "Everything is recorded as it happens. Rewind to any event."],
];

export function Welcome() {
  return (
    <div className="welcome">
      <img src={logo} alt="" width={56} height={56} />
      <h1>See what your agent really says</h1>
      <p className="muted">
        Type an A2A agent’s address above, such as <code>localhost:9999</code>, and press Enter.
      </p>
      <div className="welcome-demos">
        <Button variant="primary" icon={Play} onClick={tryDemo}>
          Try the demo
        </Button>
        <Button icon={Presentation} onClick={watchTeam}>
          Watch a team of agents
        </Button>
      </div>
      <p className="welcome-note">
        Four scripted agents inside the app: talk to their lead, or watch them work. They need no key and no network.
      </p>
      <div className="welcome-ways">
        {WAYS_TO_AN_AGENT.map(({ label, icon, run }) => (
          <Button key={label} icon={icon} onClick={run}>
            {label}
          </Button>
        ))}
        <Button icon={FolderOpen} onClick={chooseFileToOpen}>
          Open a recording
        </Button>
      </div>
      <Button variant="quiet" onClick={SHOW_PALETTE.run}>
        Find any command, agent or recording <kbd>{SHOW_PALETTE.keys.map(formatKeys)}</kbd>
      </Button>
      <div className="welcome-features">
        {FEATURES.map(([Icon, title, text]) => (
          <div key={title}>
            <h2>
              <Icon aria-hidden />
              {title}
            </h2>
            <p className="muted">{text}</p>
          </div>
        ))}
      </div>
    </div>
  );
}
