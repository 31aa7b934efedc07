import { ChevronRight } from "lucide-react";
import { useCallback } from "react";
import { backend, type FindingGroup, type Overview, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { EmptyState } from "../widgets/EmptyState";
import { SeverityMark } from "../widgets/Findings";
import { formatCount, plural } from "../widgets/format";
import { ProblemView } from "../widgets/ProblemView";
import { useRemembered } from "../widgets/useRemembered";
import { showFrameAlone, useView } from "../workbench/view";
import { walkButtons } from "./walkButtons";

/** There are about a hundred rules, and one open group of at most a hundred occurrences, so all of it is drawn. */
export function FindingGroups({ recording, overview }: { recording: RecordingId; overview: Overview }) {
  const at = useView((view) => view.at);
  const [openRule, setOpenRule] = useRemembered<string | null>(`open rule ${recording}`, null);
  const ask = useCallback(() => backend.findings(recording, at), [recording, at]);
  const { data: groups, problem } = useAnswer(ask, recording);
  if (!groups) return problem && <ProblemView problem={problem} />;

  if (groups.length === 0) {
    return (
      <EmptyState title={at === null ? "No findings" : "No findings up to this point"}>
        <p>None of the {plural(overview.position, "frame")} breaks a rule of the A2A version in use.</p>
        {!overview.hasCheck && (
          <p>
            That covers only what was said. A check also tries what the card declares, and calls that must be refused.
          </p>
        )}
      </EmptyState>
    );
  }
  return (
    <ul className="findings-list" aria-label="Broken rules" onKeyDown={walkButtons}>
      {groups.map((group) => (
        <Group
          key={group.first.rule}
          group={group}
          isOpen={group.first.rule === openRule}
          onOpen={(isOpen) => setOpenRule(isOpen ? group.first.rule : null)}
        />
      ))}
    </ul>
  );
}

const said = (message: string, agent: string | null) => (agent ? `${agent}: ${message}` : message);

interface GroupProps {
  group: FindingGroup;
  isOpen: boolean;
  onOpen: (isOpen: boolean) => void;
}

function Group({ group, isOpen, onOpen }: GroupProps) {
  const { first, count, occurrences } = group;
  const agents = [...new Set(occurrences.flatMap(([, , agent]) => agent ?? []))].join(", ");

  function toggle() {
    onOpen(!isOpen);
    if (!isOpen) showFrameAlone(first.position, first);
  }

  return (
    <li className="finding-group" data-rule={first.rule}>
      <button type="button" className="finding-heading" aria-expanded={isOpen} onClick={toggle}>
        <ChevronRight aria-hidden />
        <strong>{first.title}</strong>
        {count > 1 && <span className="muted">{formatCount(count)} times</span>}
        <SeverityMark severity={first.severity} />
        {!isOpen && <span className="finding-sample clip">{said(first.message, agents)}</span>}
      </button>
      {isOpen && <Details group={group} />}
    </li>
  );
}

function Details({ group: { first, count, occurrences } }: { group: FindingGroup }) {
  const selection = useView((view) => view.selection);
  const { rule, remedy, versions, section } = first;
  const chosen = selection?.finding === "gravest" ? undefined : selection?.finding;
  return (
    <div className="finding-details">
      <p>{remedy}</p>
      <dl>
        <dt>Rule</dt>
        <dd className="mono">{rule}</dd>
        <dt>A2A versions</dt>
        <dd>{versions}</dd>
        <dt>Specification</dt>
        <dd title={section ? "The section of 1.0.1, and in brackets of 0.3.0" : undefined}>
          {section ? `§ ${section}` : "none; it comes from practice"}
        </dd>
      </dl>
      <div className="finding-occurrences">
        {occurrences.map(([position, message, agent], nth) => (
          <button
            // biome-ignore lint/suspicious/noArrayIndexKey: a frame may have one fault twice, and the list only grows
            key={nth}
            type="button"
            aria-current={selection?.position === position && chosen?.rule === rule && chosen.message === message}
            onClick={() => showFrameAlone(position, { rule, message })}
          >
            <span className="muted">Frame {formatCount(position)}</span>
            <span>{said(message, agent)}</span>
          </button>
        ))}
      </div>
      {count > occurrences.length && (
        <p className="muted">
          These are the first {occurrences.length} of {formatCount(count)}. The Wire tab marks every frame that has one.
        </p>
      )}
    </div>
  );
}
