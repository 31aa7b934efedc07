import { setTimeout as sleep } from "node:timers/promises";
import { labelled, openWindow } from "../support/window.mjs";
import { SETTLE_MS } from "./measure.mjs";

/** Sends `text` from a new window. Resolves to the time until it is `shown`, and the `longestGap` between frames. */
export async function timeWindow(url, text, until) {
  const app = await openWindow({ args: [url] });
  try {
    await app.fill(labelled("Message"), text);
    await sleep(SETTLE_MS);
    return await app.run(sendAndWatch, until);
  } finally {
    await app.close();
  }
}

/** Runs in the page, so that no round trip to the driver is in the figures. */
async function sendAndWatch(until) {
  const MARKER = "END-OF-RUN";
  const inConversation = (selector) => [...document.querySelectorAll(`[aria-label="Conversation"] ${selector}`)];

  function markerIsOnScreen(row) {
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const start = texts.currentNode.data.indexOf(MARKER);
      if (start < 0) continue;
      const range = new Range();
      range.setStart(texts.currentNode, start);
      range.setEnd(texts.currentNode, start + 1);
      const { x, y, height } = range.getBoundingClientRect();
      return row.contains(document.elementFromPoint(x, y + height / 2));
    }
    return false;
  }

  const isShown = {
    "last text on screen": () => inConversation("[data-row]").slice(-3).some(markerIsOnScreen),
    "image decoded": () => inConversation('[data-viewer="image"] [aria-busy="false"]').length > 0,
    "first page drawn": () => inConversation('[data-viewer="pdf"] [aria-busy="false"] canvas').length > 0,
    "tree browsable": () => inConversation('[data-viewer="json"] [role="treeitem"]').length > 1,
  }[until];

  let longestGap = 0;
  const start = performance.now();
  let previous = start;
  async function nextFrame() {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    longestGap = Math.max(longestGap, now - previous);
    previous = now;
  }

  document.querySelector('[aria-label="Send"]').click();
  while (!isShown()) await nextFrame();
  // What is in the document is painted by the time that the next frame begins.
  await nextFrame();
  return { shown: previous - start, longestGap };
}
