import { turnsByPath } from '../core/api/turns';
import { attempt } from './errors';

const OPTIONS = {
  // The file need not exist yet.
  realpath: false,
  // The retries outlast a lock that a killed process has left.
  stale: 5000,
  retries: { retries: 100, factor: 1, minTimeout: 60, randomize: true },
  // Releasing a lost lock fails, which is reported. The default throws where nothing can catch it.
  onCompromised: (): void => undefined,
};

/** Our own writers wait here, in order, and use up no retries on each other. */
const inTurn = turnsByPath();

export function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  return inTurn(path, async () => {
    // Loaded late, since its signal handlers would keep Ctrl+C from ending a busy command.
    const { lock } = await import('proper-lockfile');
    const release = await attempt('write', path, () => lock(path, OPTIONS));
    try {
      return await work();
    } finally {
      await attempt('write', path, release);
    }
  });
}
