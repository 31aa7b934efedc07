import { backend, type ExchangeRow, type RecordingId } from "../backend";
import { reportFailure } from "../widgets/Notices";
import { showFrameAlone, useView } from "../workbench/view";

let latestRequest = 0;

/** Selects the exchange's first frame that holds the text, which with no text is its request. The last call wins. */
export async function showFirstMatch(recording: RecordingId, row: ExchangeRow, text: string): Promise<void> {
  const request = ++latestRequest;
  const frames = await backend
    .exchangeFrames(recording, useView.getState().at, row.exchange, text, { first: 0, count: 1 })
    .catch(reportFailure);
  if (request !== latestRequest || useView.getState().recording !== recording) return;
  showFrameAlone(frames?.items[0]?.position ?? row.position);
}
