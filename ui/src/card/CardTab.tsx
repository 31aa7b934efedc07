import { RotateCw, Search } from "lucide-react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { AgentView, CardView, Problem, RecordingId, Skill, Window } from "../backend";
import { offerText } from "../composer/drafts";
import { Button } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { formatCount, formatDuration } from "../widgets/format";
import { VERBATIM } from "../widgets/keys";
import { ProblemView } from "../widgets/ProblemView";
import { VirtualList } from "../widgets/VirtualList";
import { connect } from "../workbench/navigation";
import { useAgent } from "../workbench/useAgent";
import { selectFrame, useView } from "../workbench/view";
import { CardSummary } from "./CardSummary";
import { SkillEntry, searchableText } from "./SkillEntry";
import "./CardTab.css";

export function CardTab({ recording }: { recording: RecordingId }) {
  const address = useView((view) => view.address);
  if (address === null) return <EmptyState title="This recording has no agent">Type an address above.</EmptyState>;
  return <AgentCard key={address} recording={recording} address={address} />;
}

function AgentCard({ recording, address }: { recording: RecordingId; address: string }) {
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
        <CardSummary recording={recording} view={agent.card} inUse={agent.interface} />
      </CardAndSkills>
    );
  }
  if (failure) return <div className="card-page card-failed">{failure}</div>;
  return <EmptyState title="No card yet">The agent’s card had not been read at this point.</EmptyState>;
}

function ConnectFailure({ problem, agent, address }: { problem: Problem; agent: AgentView; address: string }) {
  const retry = (
    <Button variant="quiet" icon={RotateCw} onClick={() => connect(address)}>
      Retry
    </Button>
  );
  return (
    <div className="card-failure" role="alert">
      <ProblemView problem={problem} onShowFrame={selectFrame} actions={retry}>
        {agent.attempts.map(({ position, url, result, succeeded, took }) => (
          <button key={position} type="button" className="card-attempt" onClick={() => selectFrame(position)}>
            <code className="clip" title={url}>
              {url}
            </code>
            <span className="clip" data-tone={succeeded ? "green" : "red"}>
              {result}
            </span>
            <code className="muted">{formatDuration(took)}</code>
          </button>
        ))}
      </ProblemView>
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
    async (window: Window) => {
      const rows: [number, Skill | null][] = [[-1, null], ...matches];
      const first = window.first ?? 0;
      return { total: rows.length, first, items: rows.slice(first, first + window.count) };
    },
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
        <label className="card-search">
          <Search aria-hidden />
          <input
            aria-label="Search skills"
            placeholder="Search skills"
            {...VERBATIM}
            value={query}
            onChange={({ target }) => {
              setQuery(target.value);
              // The matches are below the field, which in a small window is at the bottom edge.
              target.scrollIntoView({ block: "center" });
            }}
          />
        </label>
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
