import { RotateCw, Settings2 } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { AgentView, CardView, Interface, Problem, RecordingId, Skill, Window } from "../backend";
import { pageOf } from "../backend/pageOf";
import { offerText } from "../composer/drafts";
import { Attempts } from "../connection/Attempts";
import { Diagnosis } from "../connection/Diagnosis";
import { showSettings } from "../connection/SettingsDialog";
import { Button, IconButton } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { formatCount } from "../widgets/format";
import { ProblemView } from "../widgets/ProblemView";
import { SearchField } from "../widgets/SearchField";
import { VirtualList } from "../widgets/VirtualList";
import { useAgent } from "../workbench/answers";
import { connect } from "../workbench/navigation";
import { selectFrame, useView } from "../workbench/view";
import { CardNotes } from "./CardNotes";
import { CardSummary } from "./CardSummary";
import { SkillEntry, searchableText } from "./SkillEntry";
import "./CardTab.css";

export function CardTab({ recording, address }: { recording: RecordingId; address: string }) {
  const at = useView((view) => view.at);
  const connectProblem = useView((view) => (view.at === null ? view.connectProblem : null));
  const { data: agent, problem: unreadable } = useAgent(recording, at, address);
  if (!agent) return unreadable && <ProblemView problem={unreadable} />;

  const problem = connectProblem ?? agent.problem;
  const failure = problem && <ConnectFailure problem={problem} agent={agent} address={address} />;
  if (agent.card) {
    return (
      <CardAndSkills view={agent.card} address={address}>
        {failure}
        <CardSummary recording={recording} address={address} view={agent.card} inUse={problem ? null : agent.interface}>
          <CardNotes findings={agent.card.findings} attempts={problem ? [] : agent.attempts} />
        </CardSummary>
      </CardAndSkills>
    );
  }
  if (agent.interface && at === null) {
    return <WithoutCard inUse={agent.interface} onSettings={() => showSettings(address, agent)} />;
  }
  if (failure) return <div className="card-page card-failed">{failure}</div>;
  return <EmptyState title="No card yet">The agent’s card had not been read at this point.</EmptyState>;
}

function WithoutCard({ inUse, onSettings }: { inUse: Interface; onSettings: () => void }) {
  return (
    <EmptyState title="This agent is used without a card">
      <p>
        Calls go to <code>{inUse.url}</code> as {inUse.label}.
      </p>
      <p>Send a message to see whether it answers.</p>
      <Button icon={Settings2} onClick={onSettings}>
        Connection settings…
      </Button>
    </EmptyState>
  );
}

function ConnectFailure({ problem, agent, address }: { problem: Problem; agent: AgentView; address: string }) {
  const actions = (
    <>
      <Button variant="quiet" icon={RotateCw} onClick={() => connect(address)}>
        Retry
      </Button>
      <IconButton icon={Settings2} label="Connection settings…" onClick={() => showSettings(address, agent)} />
    </>
  );
  return (
    <div className="card-failure" role="alert">
      <Diagnosis problem={problem} address={address} onShowFrame={selectFrame} actions={actions}>
        <Attempts attempts={agent.attempts} />
      </Diagnosis>
    </div>
  );
}

/** The summary is the list's first row, so that the page scrolls as one however many skills follow. */
function CardAndSkills({ view, address, children }: { view: CardView; address: string; children: ReactNode }) {
  const { skills } = view.card;
  const [query, setQuery] = useState("");
  const matches = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/);
    // Keyed by place, because a card may give two skills one id.
    return [...skills.entries()].filter(([, skill]) => words.every((word) => searchableText(skill).includes(word)));
  }, [skills, query]);

  const fetchPage = useCallback(
    async (window: Window) => pageOf<[number, Skill | null]>([[-1, null], ...matches], window),
    [matches],
  );

  const top = (
    <>
      {children}
      <div className="card-skills-heading">
        <h2 className="caption">
          Skills · {query && `${formatCount(matches.length)} of `}
          {formatCount(skills.length)}
        </h2>
        <SearchField
          label="Search skills"
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            // The matches are below the field, which in a small window is at the bottom edge.
            target.scrollIntoView({ block: "center" });
          }}
        />
      </div>
      {matches.length === 0 && <p className="muted">{query ? "No skill matches." : "The card lists no skills."}</p>}
    </>
  );

  return (
    <VirtualList
      className="card-page"
      fetchPage={fetchPage}
      rowHeight={48}
      estimateHeight={([, skill]) => (skill ? 100 : 320)}
      itemKey={([place]) => place}
      renderItem={([, skill]) =>
        skill ? <SkillEntry skill={skill} onExample={(text) => offerText(address, text)} /> : top
      }
    />
  );
}
