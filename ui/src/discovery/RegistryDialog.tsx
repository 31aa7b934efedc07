import { File, Folder } from "lucide-react";
import { useCallback, useRef, useState } from "react";
import { create } from "zustand";
import { backend, type RegistryEntry, type RegistrySummary, type Window } from "../backend";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import type { Closable } from "../widgets/DialogHost";
import { EmptyState } from "../widgets/EmptyState";
import { Fold } from "../widgets/Fold";
import { Form } from "../widgets/Form";
import { Input } from "../widgets/fields";
import { formatCount, plural } from "../widgets/format";
import { SCROLLS } from "../widgets/keys";
import { reportFailure } from "../widgets/Notices";
import { ProblemView } from "../widgets/ProblemView";
import { SearchField } from "../widgets/SearchField";
import { choosePath } from "../widgets/system";
import { useAction } from "../widgets/useAction";
import { VirtualList, type VirtualListHandle } from "../widgets/VirtualList";
import { connect } from "../workbench/navigation";
import { RegistryRow } from "./RegistryRow";
import "./Registry.css";

/** Outlives the dialog, so that trying one agent after another does not mean searching again. */
const useBrowsing = create<{ registry: RegistrySummary | null; query: string }>(() => ({ registry: null, query: "" }));

export function RegistryDialog({ onClose }: Closable) {
  const registry = useBrowsing((browsing) => browsing.registry);
  const [location, setLocation] = useState(registry?.location ?? "");
  const { busy, problem, run } = useAction();

  function open(location: string) {
    setLocation(location);
    run(async () => useBrowsing.setState({ registry: await backend.openRegistry(location), query: "" }));
  }
  return (
    <Dialog title="Browse a registry" onClose={onClose}>
      <Form className="form-row registry-location" onSubmit={() => open(location)}>
        <Input
          label="Registry location"
          placeholder="A URL, a file or a folder that lists cards"
          autoFocus={!registry}
          value={location}
          onChange={setLocation}
        />
        <Button variant="primary" type="submit" disabled={busy || !location.trim()}>
          Open
        </Button>
        <Button icon={File} disabled={busy} onClick={() => choosePath("file", open)}>
          File…
        </Button>
        <Button icon={Folder} disabled={busy} onClick={() => choosePath("folder", open)}>
          Folder…
        </Button>
      </Form>
      {problem && <ProblemView problem={problem} />}
      {busy && <EmptyState title="Reading the registry…" />}
      {!busy && registry && <Entries registry={registry} onClose={onClose} />}
      {!busy && !registry && (
        <EmptyState title="Find an agent by name, skill or tag">
          <p>Open a JSON list of cards or of their URLs, a text file of URLs, or a folder of card files.</p>
          <p>Only the list is read. No agent is contacted until you connect to it.</p>
        </EmptyState>
      )}
    </Dialog>
  );
}

function Entries({ registry: { count, skipped }, onClose }: { registry: RegistrySummary } & Closable) {
  const query = useBrowsing((browsing) => browsing.query);
  const [matchCount, setMatchCount] = useState(count);
  const list = useRef<VirtualListHandle<RegistryEntry>>(null);
  const fetchPage = useCallback(
    async (window: Window) => {
      const page = await backend.searchRegistry(query, window);
      setMatchCount(page.total);
      return page;
    },
    [query],
  );

  function connectTo(index: number) {
    onClose();
    backend.registryAddress(index).then((address) => address !== null && connect(address), reportFailure);
  }

  function search(query: string) {
    useBrowsing.setState({ query });
    list.current?.scrollToTop(0);
  }

  function addTag(tag: string) {
    const words = new Set([...query.split(" "), `tag:${tag.replaceAll(" ", "-")}`]);
    search([...words].join(" ").trim());
  }

  return (
    <>
      <div className="registry-search">
        <SearchField
          label="Search the registry"
          placeholder="Name, skill or tag:NAME"
          autoFocus
          value={query}
          onChange={({ target }) => search(target.value)}
        />
        <span className="muted" role="status">
          {matchCount < count && `${formatCount(matchCount)} of `}
          {plural(count, "agent")}
        </span>
      </div>
      <VirtualList
        ref={list}
        role="list"
        aria-label="Agents in the registry"
        fetchPage={fetchPage}
        rowHeight={60}
        estimateHeight={() => 88}
        itemKey={({ index }) => index}
        empty={<EmptyState title={count === 0 ? "The registry lists no agents" : "No agent matches"} />}
        renderItem={(entry) => <RegistryRow entry={entry} onTag={addTag} onConnect={() => connectTo(entry.index)} />}
      />
      {skipped.length > 0 && (
        <footer className="registry-skipped">
          <Fold summary={`${formatCount(skipped.length)} skipped`}>
            <pre {...SCROLLS}>{skipped.join("\n")}</pre>
          </Fold>
        </footer>
      )}
    </>
  );
}
