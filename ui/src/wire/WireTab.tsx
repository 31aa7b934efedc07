import type { RecordingId, WireFilter } from "../backend";
import { Button } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { Checkbox } from "../widgets/fields";
import { formatCount, plural } from "../widgets/format";
import { agentChoice, Select } from "../widgets/Menu";
import { ProblemView } from "../widgets/ProblemView";
import { SearchField } from "../widgets/SearchField";
import { select } from "../workbench/view";
import { ChoiceList } from "./ChoiceList";
import { ExchangeCells, ExchangeTitles } from "./ExchangeCells";
import { ExchangeDetail } from "./ExchangeDetail";
import { isFiltering, NO_FILTER, useWireFilter } from "./filter";
import { showFirstMatch } from "./showFirstMatch";
import { exchangeOf, useWire } from "./useWire";
import "./Wire.css";

/** Every exchange, above the frames of the chosen one. */
export function WireTab({ recording }: { recording: RecordingId }) {
  const [filter, setFilter] = useWireFilter(recording);
  const { fetchPage, data: wire, problem } = useWire(recording, filter);
  if (!wire) return problem && <ProblemView problem={problem} />;

  function narrow(change: Partial<WireFilter>) {
    setFilter({ ...filter, ...change });
    // Otherwise the selected exchange would stand where the matches are looked for.
    select(null);
  }

  const agents = wire.agents.map(agentChoice);
  const clear = <Button onClick={() => setFilter(NO_FILTER)}>Clear the filter</Button>;
  return (
    <section className="wire" aria-label="Wire">
      <div className="wire-toolbar">
        <SearchField
          label="Search the wire"
          title="In URLs, operations, headers and bodies"
          value={filter.text}
          onChange={({ target }) => narrow({ text: target.value })}
        />
        {(agents.length > 1 || filter.agent !== null) && (
          <Select
            label="Agent"
            choices={[{ value: null, label: "All agents" }, ...agents]}
            value={filter.agent}
            onChoose={(agent) => narrow({ agent })}
          />
        )}
        <Checkbox label="Only faults" checked={filter.onlyFaults} onChange={(onlyFaults) => narrow({ onlyFaults })} />
        <span className="wire-count">
          {isFiltering(filter) && `${formatCount(wire.listedCount)} of `}
          {plural(wire.wholeCount, "exchange")}
        </span>
      </div>
      <div className="wire-exchanges">
        <ExchangeTitles />
        <ChoiceList
          label="Exchanges"
          recording={recording}
          fetchPage={fetchPage}
          keyOf={exchangeOf}
          chosen={wire.chosen?.exchange ?? null}
          follows={wire.position === null}
          onChoose={(row) => showFirstMatch(recording, row, filter.text)}
          rowClass="wire-exchange"
          renderCells={(row) => <ExchangeCells row={row} axisLength={wire.axisLength} />}
          empty={
            wire.wholeCount > 0 ? (
              <EmptyState title="No exchange matches">{!wire.hidesChosen && clear}</EmptyState>
            ) : (
              <EmptyState title="Nothing has crossed the wire yet">
                Each request appears here with its response.
              </EmptyState>
            )
          }
        />
      </div>
      {wire.hidesChosen && <p className="wire-hidden">The filter leaves out the selected frame’s exchange. {clear}</p>}
      {wire.chosen && (
        <ExchangeDetail
          key={wire.chosen.exchange}
          recording={recording}
          row={wire.chosen}
          text={wire.hidesChosen ? "" : filter.text}
          position={wire.position}
        />
      )}
    </section>
  );
}
