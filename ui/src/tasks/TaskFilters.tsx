import { Clock, RotateCw } from "lucide-react";
import { useEffect, useState } from "react";
import type { TaskState } from "../backend";
import { Button, IconButton } from "../widgets/Button";
import { Form } from "../widgets/Form";
import { Input, textOrNull } from "../widgets/fields";
import { Menu, Select } from "../widgets/Menu";
import { STATE_TONES, stateWords } from "../widgets/StatePill";
import type { TaskQuery } from "./query";

type Filter = TaskQuery["filter"];

const STATES = (Object.keys(STATE_TONES) as TaskState[])
  .filter((state) => state !== "unknown")
  .map((state) => ({ value: state, label: stateWords(state) }));

const MINUTES_AGO = { "Last 5 minutes": 5, "Last hour": 60, "Last day": 24 * 60, "Last week": 7 * 24 * 60 };

/** What is typed counts only once it is submitted, because every listing is a recorded call to the agent. */
export function TaskFilters({ filter, onList }: { filter: Filter; onList: (filter: Filter) => void }) {
  const [context, setContext] = useState(filter.contextId ?? "");
  const [after, setAfter] = useState(filter.changedAfter ?? "");
  useEffect(() => setContext(filter.contextId ?? ""), [filter.contextId]);
  const list = (change?: Partial<Filter>) =>
    onList({ ...filter, contextId: textOrNull(context), changedAfter: textOrNull(after), ...change });

  const recently = Object.entries(MINUTES_AGO).map(([label, minutes]) => ({
    label,
    run() {
      const changedAfter = new Date(Date.now() - minutes * 60_000).toISOString().replace(/\.\d+/, "");
      setAfter(changedAfter);
      list({ changedAfter });
    },
  }));

  return (
    <Form className="form-row task-filters" onSubmit={list}>
      <Select
        label="State"
        choices={[{ value: null, label: "Any state" }, ...STATES]}
        value={filter.state}
        onChoose={(state) => list({ state })}
      />
      <Input label="Context id" placeholder="Context id" value={context} onChange={setContext} />
      <Input
        label="Changed after"
        placeholder="Changed after"
        title="A time such as 2026-03-01T09:00:00Z"
        value={after}
        onChange={setAfter}
      />
      <Menu actions={recently} align="end">
        <IconButton icon={Clock} label="Changed recently" />
      </Menu>
      <Button icon={RotateCw} type="submit" title="Ask the agent for its tasks again">
        List
      </Button>
    </Form>
  );
}
