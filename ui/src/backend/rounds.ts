// One change of position, or one frame of a stream, makes every pane ask at once. Such questions are a round.

/** A slow answer holds back the others of its round no longer than this. */
const LONGEST_WAIT_MILLIS = 30;

let round: { answers: Promise<unknown>[]; isOver: Promise<unknown> } | null = null;

/** Settles with the other answers of its round, so that the window is laid out and painted once for all of them. */
export function withItsRound<T>(answer: Promise<T>): Promise<T> {
  if (!round) {
    const answers: Promise<unknown>[] = [];
    const isOver = Promise.resolve().then(() => {
      round = null;
      return Promise.race([Promise.all(answers), new Promise((late) => setTimeout(late, LONGEST_WAIT_MILLIS))]);
    });
    round = { answers, isOver };
  }
  round.answers.push(answer.catch(() => {}));
  return round.isOver.then(() => answer);
}

/** Equal questions of one round are put once. That is after all have been asked, so none gets an older answer. */
export function oncePerRound<A extends unknown[], T>(ask: (...args: A) => Promise<T>): (...args: A) => Promise<T> {
  const unsent = new Map<string, Promise<T>>();
  return (...args) => {
    const key = JSON.stringify(args);
    const answer =
      unsent.get(key) ??
      Promise.resolve().then(() => {
        unsent.delete(key);
        return ask(...args);
      });
    unsent.set(key, answer);
    return answer;
  };
}

let nextPaint: Promise<void> | null = null;

/** Shared, so that those who wait for it ask their next questions as one round. */
export function painted(): Promise<void> {
  nextPaint ??= new Promise((resolve) =>
    requestAnimationFrame(() => {
      nextPaint = null;
      setTimeout(resolve);
    }),
  );
  return nextPaint;
}
