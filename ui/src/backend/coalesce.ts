/**
 * Runs one job at a time. Of the jobs that arrive meanwhile only the newest runs afterwards, so a flood of changes
 * neither starves the screen nor loses its last state. A job must not throw.
 */
export function coalesce(): (job: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | null = null;
  let running = false;
  return async (job) => {
    waiting = job;
    if (running) return;
    running = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      await next();
    }
    running = false;
  };
}
