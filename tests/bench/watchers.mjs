// Runs in the page, so that no round trip to the driver is in the figures. It sees nothing outside itself.

export function installWatchers() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const inConversation = (selector) => all(`[aria-label="Conversation"] ${selector}`);
  const lastRows = () => inConversation("[data-row]").slice(-3);

  function markerIsOnScreen(row) {
    const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const start = texts.currentNode.data.indexOf("END-OF-RUN");
      if (start < 0) continue;
      const range = new Range();
      range.setStart(texts.currentNode, start);
      range.setEnd(texts.currentNode, start + 1);
      const { x, y, height } = range.getBoundingClientRect();
      return row.contains(document.elementFromPoint(x, y + height / 2));
    }
    return false;
  }

  /** The number of the latest chunk or status in the conversation's last rows. */
  function latestNumber() {
    const numbers = lastRows()
      .filter((row) => row.dataset.row !== "heading")
      .flatMap((row) => row.textContent.match(/(?<!\d)\d{7}(?!\.)/g) ?? []);
    return Math.max(0, ...numbers.map(Number));
  }

  /** A position is shown once the conversation ends with the very event that the scrubber is at. */
  function showsPosition(events, atEnd) {
    // The final status and the end of the exchange.
    const FRAMES_AFTER_EVENTS = 2;
    const [scrubber] = all('[aria-label="Position"]');
    const [position, last] = ["now", "max"].map((name) => Number(scrubber?.getAttribute(`aria-value${name}`)));
    if (!position || (position === last) !== atEnd) return false;
    return latestNumber() === Math.max(0, events - Math.max(0, last - FRAMES_AFTER_EVENTS - position));
  }

  const GOALS = {
    "last text on screen": () => lastRows().some(markerIsOnScreen),
    decoded: () => inConversation('[data-viewer="image"] [aria-busy="false"]').length > 0,
    "first page": () => inConversation('[data-viewer="pdf"] [aria-busy="false"] canvas').length > 0,
    browsable: () => inConversation('[data-viewer="json"] [role="treeitem"]').length > 1,
    position: showsPosition,
    present: (selector, least = 1) => all(selector).length >= least,
    "only match": (selector, text) => all(selector).length === 1 && all(selector)[0].textContent.includes(text),
  };

  const nextFrame = () => new Promise(requestAnimationFrame);
  // A task that is queued in a frame's callback runs once that frame is painted.
  const afterPaint = () => new Promise((painted) => setTimeout(painted));

  /** Looks in each frame for a goal. Resolves to the `time` until it is painted, and the `longestGap` between frames. */
  async function until([goal, ...args], begin) {
    const start = performance.now();
    let [previous, longestGap] = [start, 0];
    function lap() {
      const now = performance.now();
      [previous, longestGap] = [now, Math.max(longestGap, now - previous)];
    }
    begin?.();
    do {
      await nextFrame();
      lap();
      const [problem] = inConversation('[data-row="problem"]');
      if (problem) throw new Error(problem.textContent);
    } while (!GOALS[goal](...args));
    await afterPaint();
    lap();
    return { time: previous - start, longestGap };
  }

  window.bench = { until, latestNumber, nextFrame, afterPaint };
}
