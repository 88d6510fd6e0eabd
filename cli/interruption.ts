import { setMaxListeners } from 'node:events';

/** What has run by then is still reported and recorded. A second Ctrl+C ends the process. */
export function signalOfInterruption(): AbortSignal {
  const controller = new AbortController();
  // Each conversation listens, and Node takes more than ten listeners for a leak.
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM']) {
    const stop = (): void => {
      controller.abort();
      // Not at once: the lock's library ends the process if it finds no listener but its own.
      setImmediate(() => process.off(name, stop));
    };
    process.on(name, stop);
  }
  return controller.signal;
}
