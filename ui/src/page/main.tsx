import "./fonts.css";
import "../theme.css";
import { createRoot } from "react-dom/client";
import { DialogHost } from "../widgets/DialogHost";
import { EmptyState } from "../widgets/EmptyState";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import { Notices } from "../widgets/Notices";
import { useView } from "../workbench/view";
import { loadEmbedded } from "./embedded";
import { SharedPage } from "./SharedPage";

/** The components name a recording in every query, and a page has only one. */
const RECORDING = "page";

const root = createRoot(document.getElementById("root") as HTMLElement);

loadEmbedded().then(
  (data) => {
    document.title = `${data.title} · A2A Lens`;
    const isTeam = (data.stops.at(-1)?.graph.edges.length ?? 0) > 1;
    useView.setState({ started: true, recording: RECORDING, tab: isTeam ? "Flow" : "Conversation" });
    root.render(
      <ErrorBoundary>
        <SharedPage recording={RECORDING} data={data} />
        <DialogHost />
        <Notices />
      </ErrorBoundary>,
    );
  },
  () =>
    root.render(
      <EmptyState title="The recording in this page cannot be read">
        The file may have been cut short or changed on its way. Ask for it again.
      </EmptyState>,
    ),
);
