import { RotateCw } from "lucide-react";
import { useCallback, useState } from "react";
import { type AccountComparison, backend, type ComparedRow, type RecordingId, type Window } from "../backend";
import { pageOf } from "../backend/pageOf";
import { useAnswer } from "../backend/useAnswer";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { EmptyState } from "../widgets/EmptyState";
import { reportFailure } from "../widgets/Notices";
import { ProblemView } from "../widgets/ProblemView";
import { VirtualList } from "../widgets/VirtualList";
import { NO_FILTER } from "../wire/filter";
import { select } from "../workbench/view";
import { ComparedRowView, DifferenceCount } from "./ComparedRowView";

const STORE = "Stored task";

interface AccountsProps {
  recording: RecordingId;
  task: number;
  /** The exchange in which the task is being got, if it is. */
  firstGet: number | null;
}

/** Gets the task first, unless the recording holds the store's account already. */
export async function compareWithStored(recording: RecordingId, task: number): Promise<void> {
  const comparisons = await backend.accountComparisons(recording, null, task);
  const isKnown = comparisons.some(({ left, right }) => left === STORE || right === STORE);
  showDialog(AccountsDialog, { recording, task, firstGet: isKnown ? null : await getTask(recording, task) });
}

/** Returns the exchange that the call becomes. */
async function getTask(recording: RecordingId, task: number): Promise<number> {
  const { total } = await backend.exchanges(recording, null, NO_FILTER, { first: null, count: 1 });
  await backend.refreshTask(recording, task);
  return total;
}

/** What the stream, the agent's store and its webhook each said of one task. */
function AccountsDialog({ recording, task, firstGet, onClose }: AccountsProps & Closable) {
  const [get, setGet] = useState(firstGet);
  const ask = useCallback(async () => {
    const call = get === null ? null : await backend.exchanges(recording, null, NO_FILTER, { first: get, count: 1 });
    return {
      comparisons: await backend.accountComparisons(recording, null, task),
      isGetting: call !== null && !call.items[0]?.ending,
      failure: call?.items[0]?.failure,
    };
  }, [recording, task, get]);
  const { data, problem } = useAnswer(ask, recording);

  function showFrame(position: number) {
    onClose();
    select({ task, position });
  }

  const getAgain = (
    <Button icon={RotateCw} onClick={() => getTask(recording, task).then(setGet, reportFailure)}>
      Get the task again
    </Button>
  );
  return (
    <Dialog title="Compare with the stored task" actions={getAgain} onClose={onClose}>
      <div className="screen compare compare-accounts" aria-busy={data?.isGetting ?? true}>
        {problem && <ProblemView problem={problem} />}
        {data?.failure && (
          <ProblemView problem={{ title: "Could not get the stored task", cause: data.failure, remedy: "" }} />
        )}
        {data && data.comparisons.length > 0 && <Rows comparisons={data.comparisons} onShowFrame={showFrame} />}
        {data?.comparisons.length === 0 &&
          (data.isGetting ? (
            <EmptyState title="Getting the task from the agent…" />
          ) : (
            <EmptyState title="Nothing to compare">
              It takes two accounts of the task: from a stream, from the agent’s store, or from a webhook.
            </EmptyState>
          ))}
      </div>
    </Dialog>
  );
}

function Rows(props: { comparisons: AccountComparison[]; onShowFrame: (position: number) => void }) {
  const { comparisons, onShowFrame } = props;
  const fetchPage = useCallback(
    async (window: Window) => {
      const lines = comparisons.flatMap<AccountComparison | ComparedRow>((pair) => [pair, ...pair.rows]);
      return pageOf([...lines.entries()], window);
    },
    [comparisons],
  );
  return (
    <VirtualList
      fetchPage={fetchPage}
      rowHeight={33}
      itemKey={([place]) => place}
      renderItem={([, line]) =>
        "rows" in line ? (
          <div className="compare-row" data-heading="true">
            <span className="compare-label">
              <DifferenceCount count={line.rows.filter((row) => row.differs).length} />
            </span>
            <span className="compare-side">{line.left}</span>
            <span className="compare-side">{line.right}</span>
          </div>
        ) : (
          <ComparedRowView row={line} absentWords="Not there" openWords="Show the frame" onOpen={onShowFrame} />
        )
      }
    />
  );
}
