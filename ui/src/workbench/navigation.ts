// The actions that change which recording or agent is shown. Each waits for the backend, and the last one asked for wins.

import { type AgentEntry, backend, type Connected, type Opened, type RecordingId } from "../backend";
import { offerText } from "../composer/drafts";
import { reportFailure } from "../widgets/Notices";
import { showProgress } from "../widgets/Progress";
import { type Screen, useView, type View } from "./view";

const UNSCRUBBED = { screen: null, at: null, selection: null, scrollRequest: null };

let latestRequest = 0;
let endProgress: (() => void) | undefined;

/** Returns whether the view changed as asked. `opening` names what is waited for when that is not an agent. */
async function navigate(
  connecting: string | null,
  load: () => Promise<Partial<View>>,
  opening = "the recording",
): Promise<boolean> {
  const request = ++latestRequest;
  endProgress?.();
  if (connecting === null) endProgress = showProgress(`Opening ${opening}…`, stopWaiting);
  useView.setState({ connecting, ...(connecting !== null && { screen: null }) });
  const destination = await load().catch((thrown) => {
    if (request === latestRequest) reportFailure(thrown);
    return null;
  });
  if (request !== latestRequest) return false;
  endProgress?.();
  useView.setState({ ...(destination && UNSCRUBBED), ...destination, connecting: null });
  if (destination?.recording) backend.openRecording(destination.recording).catch(reportFailure);
  return destination !== null;
}

function cardOf({ recording, address, problem }: Connected): Partial<View> {
  const selection = problem?.evidence?.position ? { task: null, position: problem.evidence.position } : null;
  return { recording, address, connectProblem: problem, selection, tab: "Card" };
}

/** Takes an address, a card file's path, or a card's JSON. */
export function connect(typed: string): Promise<boolean> {
  const name = typed.trim().startsWith("{") ? "the card’s agent" : typed;
  return navigate(name, () => backend.connect(useView.getState().recording, typed).then(cardOf));
}

/** Connects in another way. The tab stays, unless there is a failure to explain on the Card tab. */
export function reconnect(
  address: string,
  call: (recording: RecordingId | null) => Promise<Connected>,
): Promise<boolean> {
  return navigate(address, async () => {
    const connected = await call(useView.getState().recording);
    return { ...cardOf(connected), tab: connected.problem ? "Card" : useView.getState().tab };
  });
}

export function switchToAgent({ address, demo }: AgentEntry): Promise<boolean> {
  if (demo) return reconnect("the demo agent", backend.connectDemo);
  return reconnect(address, (recording) => backend.connect(recording, address));
}

/** Leaves the user one key press from a first conversation. */
export async function tryDemo(): Promise<void> {
  await navigate("the demo agent", async () => {
    const connected = await backend.connectDemo(useView.getState().recording);
    const { card } = await backend.agent(connected.recording, null, connected.address);
    const example = card?.card.skills[0]?.examples[0];
    if (example) offerText(connected.address, example);
    return cardOf(connected);
  });
}

/** The team works in a new recording, and the user's part is played too. */
export function watchDemo(): Promise<boolean> {
  return navigate("the demo agent", async () => {
    const connected = await backend.watchDemo();
    return { ...cardOf(connected), tab: "Flow" };
  });
}

export async function newConversation(): Promise<void> {
  const { recording, address } = useView.getState();
  if (recording === null || address === null) return;
  await navigate(address, async () => {
    const { messageCount } = await backend.overview(recording, null);
    if (messageCount === 0) return { tab: "Conversation" };
    const connected = await backend.connect(null, address);
    return { ...cardOf(connected), tab: connected.problem ? "Card" : "Conversation" };
  });
}

async function viewOf(recording: RecordingId, position: number | null = null): Promise<Partial<View>> {
  const { latestAddress, messageCount, lastPosition, hasCheck } = await backend.overview(recording, null);
  const usualTab = messageCount > 0 ? "Conversation" : "Card";
  return {
    recording,
    address: latestAddress,
    connectProblem: null,
    tab: hasCheck && position === null ? "Findings" : usualTab,
    ...(position !== null && { at: position < lastPosition ? position : null, scrollRequest: "end" }),
  };
}

export function openRecording(recording: RecordingId, position: number | null = null): Promise<boolean> {
  return navigate(null, () => viewOf(recording, position));
}

/** Takes the call itself, so that an import that ends after the user has gone elsewhere does not pull them back. */
export function showOpened(opening: Opened | Promise<Opened>, name?: string): Promise<boolean> {
  async function load(): Promise<Partial<View>> {
    const { recording, imported } = await opening;
    return { ...(await viewOf(recording)), origin: imported && { kind: "imported", recording, report: imported } };
  }
  return navigate(null, load, name);
}

export function showRerun(original: RecordingId, connected: Connected): Promise<boolean> {
  const origin = { kind: "rerun", recording: connected.recording, original } as const;
  return navigate(null, async () => ({ ...cardOf(connected), tab: "Conversation", origin }));
}

export function showCheck(connected: Connected): Promise<boolean> {
  return navigate(null, async () => ({ ...cardOf(connected), tab: "Findings" }));
}

/** Null returns to the open recording. */
export function showScreen(screen: Screen | null): void {
  stopWaiting();
  useView.setState({ screen });
}

export function closeRecording(): void {
  stopWaiting();
  useView.setState({ recording: null, address: null, connectProblem: null, at: null, selection: null, tab: "Card" });
}

export function stopWaiting(): void {
  latestRequest++;
  endProgress?.();
  useView.setState({ connecting: null });
}

export async function start(): Promise<void> {
  reportStorageProblems();
  const startup = await backend.startup().catch(reportFailure);
  if (startup?.problem) reportFailure(startup.problem);
  if (startup?.recording) await showOpened({ recording: startup.recording, imported: startup.imported });
  if (startup?.connectTo) void connect(startup.connectTo);
  useView.setState({ started: true });
}

/** Once for each recording, since every later change repeats the problem. */
function reportStorageProblems(): void {
  const reported = new Set<RecordingId>();
  backend.onChange((change) => {
    if (change.kind !== "recording" || !change.problem || reported.has(change.recording)) return;
    reported.add(change.recording);
    reportFailure(change.problem);
  });
}
