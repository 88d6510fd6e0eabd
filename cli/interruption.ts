import { setMaxListeners } from 'node:events';

const SIGNALS = ['SIGINT', 'SIGTERM'];

/** While `work` runs, Ctrl+C aborts its signal, so that it can wind up. A second ends the process. */
export async function interruptibly<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  reason?: Error,
): Promise<Result> {
  const controller = new AbortController();
  // Each conversation listens, and Node takes more than ten listeners for a leak.
  setMaxListeners(0, controller.signal);
  const stop = (name: string): void => {
    controller.abort(reason);
    // Not at once: the lock's library ends the process if it finds no listener but its own.
    setImmediate(() => process.off(name, stop));
  };
  SIGNALS.forEach((name) => process.on(name, stop));
  try {
    return await work(controller.signal);
  } finally {
    SIGNALS.forEach((name) => process.off(name, stop));
  }
}
