import { ChevronLeft, ChevronRight } from "lucide-react";
import { useCallback } from "react";
import { backend, type ListedTask, type RecordingId, type Window } from "../backend";
import { pageOf } from "../backend/pageOf";
import { useAnswer } from "../backend/useAnswer";
import { Diagnosis } from "../connection/Diagnosis";
import { IconButton } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { formatWhen, plural, shortId } from "../widgets/format";
import { Select } from "../widgets/Menu";
import { StatePill } from "../widgets/StatePill";
import { VirtualList } from "../widgets/VirtualList";
import { selectFrame } from "../workbench/view";
import { setTaskQuery, useTaskQuery } from "./query";
import { TaskFilters } from "./TaskFilters";

const PAGE_SIZES = [5, 25, 50, 100].map((size) => ({ value: size, label: `${size} a page` }));

interface TaskListProps {
  recording: RecordingId;
  address: string;
  onOpen: (id: string) => void;
}

export function TaskList({ recording, address, onOpen }: TaskListProps) {
  const query = useTaskQuery(address);
  const { filter, pageTokens } = query;
  const ask = useCallback(async () => {
    const pageToken = query.pageTokens.at(-1) ?? null;
    return { ...(await backend.listTasks(recording, address, { ...query.filter, pageToken })), query };
  }, [recording, address, query]);
  const { data: listing, problem } = useAnswer(ask);

  const list = (filter: typeof query.filter) => setTaskQuery(address, { filter, pageTokens: [] });
  const turnTo = (pageTokens: string[]) => setTaskQuery(address, { filter, pageTokens });
  // The page that is still shown while the next one loads must not hand out its token twice.
  const nextToken = listing?.query === query ? listing.nextPageToken : null;
  const isFiltered = Boolean(filter.state || filter.contextId || filter.changedAfter);

  // Nothing was sent and no filter can be at fault, so it is the interface that has no such call.
  if (problem?.kind === "input" && !isFiltered) {
    return (
      <EmptyState title="This agent cannot list its tasks">
        <p>
          {problem.cause} {problem.remedy}
        </p>
        <p>Any task can still be opened by its id.</p>
      </EmptyState>
    );
  }

  return (
    <>
      <TaskFilters filter={filter} onList={list} />
      {problem && <Diagnosis problem={problem} address={address} onShowFrame={selectFrame} />}
      {!problem && !listing && <EmptyState title="Asking the agent for its tasks…" />}
      {listing && (
        <div className="task-table" aria-busy={listing.query !== query}>
          <div className="listed-task caption">
            <span>State</span>
            <span>Task</span>
            <span>Id</span>
            <span>Context</span>
            <span>Changed</span>
          </div>
          <Rows
            key={listing.query.pageTokens.length}
            tasks={listing.tasks}
            isFiltered={isFiltered}
            onContext={(contextId) => list({ ...filter, contextId })}
            onOpen={onOpen}
          />
          <footer className="form-row">
            <span className="muted spacer" role="status">
              Page {listing.query.pageTokens.length + 1}
              {listing.total !== null && ` · ${plural(listing.total, "task")}`}
            </span>
            <Select
              label="Page size"
              choices={PAGE_SIZES}
              value={filter.pageSize}
              onChoose={(pageSize) => list({ ...filter, pageSize })}
            />
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              disabled={pageTokens.length === 0}
              onClick={() => turnTo(pageTokens.slice(0, -1))}
            />
            <IconButton
              icon={ChevronRight}
              label="Next page"
              disabled={!nextToken}
              onClick={() => nextToken && turnTo([...pageTokens, nextToken])}
            />
          </footer>
        </div>
      )}
    </>
  );
}

interface RowsProps extends Pick<TaskListProps, "onOpen"> {
  tasks: ListedTask[];
  isFiltered: boolean;
  onContext: (contextId: string | null) => void;
}

/** An agent may ignore the page size and list all that it has. */
function Rows({ tasks, isFiltered, onOpen, onContext }: RowsProps) {
  const fetchPage = useCallback(async (window: Window) => pageOf([...tasks.entries()], window), [tasks]);
  return (
    <VirtualList
      fetchPage={fetchPage}
      rowHeight={30}
      itemKey={([place]) => place}
      empty={
        <EmptyState title={isFiltered ? "No task matches" : "The agent lists no tasks"}>
          {isFiltered ? "Loosen the filters above." : "Send a message to start one, or open a task by its id."}
        </EmptyState>
      }
      renderItem={([, { id, contextId, state, title, changed }]) => (
        <div className="listed-task">
          <StatePill state={state} />
          <button type="button" className="listed-title clip" title={`Open task ${id}`} onClick={() => onOpen(id)}>
            {title ?? "Untitled"}
          </button>
          <code className="clip">{shortId(id)}</code>
          <button
            type="button"
            className="listed-context mono clip"
            title={`List only context ${contextId}`}
            disabled={!contextId}
            onClick={() => onContext(contextId)}
          >
            {contextId && shortId(contextId)}
          </button>
          <time className="clip" title={changed ?? undefined}>
            {changed && (Number.isNaN(Date.parse(changed)) ? changed : formatWhen(Date.parse(changed)))}
          </time>
        </div>
      )}
    />
  );
}
