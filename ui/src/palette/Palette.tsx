import { Search } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";
import { flushSync } from "react-dom";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormFailure } from "../widgets/Form";
import { isSubmitKey, VERBATIM } from "../widgets/keys";
import { Modal, ModalTitle, useReturnOfFocus } from "../widgets/Modal";
import { Spinner } from "../widgets/Progress";
import { formatKeys, type KeyedAction } from "../workbench/actions";
import { type Entry, useEntries } from "./entries";
import "../widgets/Dialog.css";
import "./Palette.css";

export const SHOW_PALETTE: KeyedAction = {
  name: "Command palette",
  keys: ["Mod+K"],
  run: () => showDialog(Palette, {}),
};

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

const keepInSight = (option: HTMLElement | null) => void option?.scrollIntoView({ block: "nearest" });

function Palette({ onClose }: Closable) {
  const id = useId();
  const [query, setQuery] = useState("");
  /** By key, since recordings that are found later must not change what Enter does. */
  const [activeKey, setActiveKey] = useState<string | null>(null);
  const { entries: all, isSearching, problem } = useEntries(query);
  const entries = all.filter(({ run }) => run !== SHOW_PALETTE.run);
  const active = Math.max(
    0,
    entries.findIndex(({ key }) => key === activeKey),
  );

  const returnFocus = useReturnOfFocus();

  function choose(entry?: Entry) {
    if (!entry) return;
    // An open dialog holds on to the focus, which the action may want to put elsewhere.
    flushSync(onClose);
    returnFocus();
    entry.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = event.nativeEvent.isComposing ? undefined : STEPS[event.key];
    if (step) setActiveKey(entries.at((active + step) % entries.length)?.key ?? null);
    else if (isSubmitKey(event.nativeEvent)) choose(entries[active]);
    else if (event.key === "k" && (event.ctrlKey || event.metaKey)) onClose();
    else return;
    event.preventDefault();
  }

  return (
    <Modal backdrop="dialog-backdrop" onClose={onClose} className="dialog dialog-compact palette">
      <ModalTitle hidden>{SHOW_PALETTE.name}</ModalTitle>
      <label className="palette-field">
        <Search aria-hidden />
        <input
          role="combobox"
          aria-label="Command"
          aria-expanded={entries.length > 0}
          aria-controls={id}
          aria-activedescendant={entries.length > 0 ? `${id}${active}` : undefined}
          placeholder="Type a command, an agent or a recording"
          {...VERBATIM}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setActiveKey(null);
          }}
          onKeyDown={onKeyDown}
        />
        {isSearching && <Spinner />}
      </label>
      <div id={id} className="palette-list" role="listbox" aria-label="Matches" hidden={entries.length === 0}>
        {entries.map((entry, nth) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the focus stays in the field
          <div
            key={entry.key}
            id={`${id}${nth}`}
            ref={nth === active ? keepInSight : undefined}
            role="option"
            aria-selected={nth === active}
            onPointerMove={({ movementX, movementY }) => (movementX || movementY) && setActiveKey(entry.key)}
            onClick={() => choose(entry)}
          >
            <bdi className="clip">{entry.name}</bdi>
            <span className="palette-detail clip">{entry.detail}</span>
            {entry.keys?.[0] && <kbd>{formatKeys(entry.keys[0])}</kbd>}
            <span className="palette-group">{entry.group}</span>
          </div>
        ))}
      </div>
      <FormFailure problem={problem} />
      {entries.length === 0 && !problem && (
        <p className="palette-empty muted" role="status">
          {isSearching
            ? "Searching the recordings…"
            : "Nothing matches. Try “demo”, “share”, or words that an agent said."}
        </p>
      )}
    </Modal>
  );
}
