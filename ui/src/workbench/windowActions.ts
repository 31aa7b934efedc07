// The rows of the table of actions that belong to no one pane.

import { useMemo } from "react";
import { focusAddress } from "../address/AddressBar";
import { backend, type RecordingId } from "../backend";
import { CAPTURE } from "../capture/action";
import { showCheckDialog } from "../check/CheckDialog";
import { editDraft } from "../composer/drafts";
import { showCertificates } from "../connection/CertificatesDialog";
import { showSettings } from "../connection/SettingsDialog";
import { WAYS_TO_AN_AGENT } from "../discovery/ways";
import { chooseFileToOpen } from "../library/files";
import { RenameDialog } from "../library/RenameDialog";
import { SHOW_PALETTE } from "../palette/Palette";
import { PRESENT, watchTeam } from "../present/presenting";
import { showReceiver } from "../push/ReceiverDialog";
import { shareActions } from "../share/ShareMenu";
import { showSignIn } from "../signin/SignInDialog";
import { showDialog } from "../widgets/DialogHost";
import type { Action } from "../widgets/Menu";
import { reportFailure } from "../widgets/Notices";
import { type ActionGroup, type KeyedAction, type NamedAction, useActions } from "./actions";
import { SHOW_KEYS } from "./KeysDialog";
import { connect, newConversation, showScreen, tryDemo } from "./navigation";
import { resetPanes } from "./Resizable";
import { setTheme, THEMES } from "./theme";
import { TABS, type Tab, useView } from "./view";

export const OPEN_FILE: KeyedAction = {
  name: "Open a file",
  keys: ["Mod+O"],
  synonyms: "recording import har",
  run: chooseFileToOpen,
};

export const SHOW_LIBRARY: KeyedAction = {
  name: "Search the library",
  keys: ["Mod+Shift+F"],
  synonyms: "recordings find rename delete",
  run: () => showScreen({ kind: "library" }),
};

const fromMenu = ({ label, run }: Action): NamedAction => ({ name: label, run });

function showTab(tab: Tab): void {
  useView.setState({ screen: null, tab });
}

function rename(id: RecordingId): void {
  backend.title(id).then((title) => showDialog(RenameDialog, { entry: { id, title } }), reportFailure);
}

const windowActions = (): ActionGroup => ({
  title: "Window",
  order: 3,
  actions: [
    SHOW_PALETTE,
    { name: "Try the demo", run: tryDemo },
    { name: "Watch a team of agents", synonyms: "the demo", run: watchTeam },
    { name: "Type an address", keys: ["Mod+L"], synonyms: "connect add agent url", run: focusAddress },
    ...WAYS_TO_AN_AGENT.map(fromMenu),
    { ...CAPTURE, synonyms: "tap proxy record run a program" },
    OPEN_FILE,
    SHOW_LIBRARY,
    { name: "Push receiver…", synonyms: "webhook notifications", run: showReceiver },
    ...THEMES.map(({ name, label }) => ({ name: label, synonyms: "mode appearance", run: () => setTheme(name) })),
    { name: "Reset the panes", synonyms: "layout size", run: resetPanes },
    SHOW_KEYS,
  ],
});

const recordingActions = (recording: RecordingId): ActionGroup => ({
  title: "Recording",
  order: 1,
  actions: [
    ...TABS.map((tab, nth) => ({ name: `${tab} tab`, keys: [`Mod+${nth + 1}`], run: () => showTab(tab) })),
    PRESENT,
    { name: "Rename the recording…", synonyms: "title", run: () => rename(recording) },
    ...shareActions(recording).map((action) => ({ ...fromMenu(action), synonyms: "share export" })),
    { name: "Stop listening", synonyms: "streams", run: () => backend.stop(recording, null).catch(reportFailure) },
  ],
});

function agentActions(recording: RecordingId, address: string): ActionGroup {
  function write() {
    showTab("Conversation");
    editDraft(address, () => ({ wantsFocus: true }));
  }
  const editSettings = () =>
    backend.agent(recording, null, address).then((agent) => showSettings(address, agent), reportFailure);
  return {
    title: "Agent",
    order: 2,
    actions: [
      { name: "Write a message", keys: ["Mod+I"], synonyms: "send compose", run: write },
      { name: "New conversation", keys: ["Mod+N"], run: newConversation },
      { name: "Check this agent…", synonyms: "conformance validate test", run: () => showCheckDialog(address) },
      { name: "Sign in…", synonyms: "log login out auth token key oauth", run: () => showSignIn(address) },
      { name: "Certificates…", synonyms: "tls", run: () => showCertificates(address) },
      { name: "Connection settings…", synonyms: "headers timeout options", run: editSettings },
      { name: "Connect again", synonyms: "reconnect reload refresh card", run: () => connect(address) },
    ],
  };
}

export function useWindowActions(): void {
  const recording = useView((view) => view.recording);
  // Nothing that is meant for the agent being connected to may go to the one before it.
  const address = useView((view) => (view.connecting === null ? view.address : null));
  useActions(useMemo(windowActions, []));
  useActions(useMemo(() => (recording === null ? null : recordingActions(recording)), [recording]));
  useActions(
    useMemo(
      () => (recording === null || address === null ? null : agentActions(recording, address)),
      [recording, address],
    ),
  );
}
