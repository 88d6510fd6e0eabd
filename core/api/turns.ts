import pLimit, { type LimitFunction } from 'p-limit';
import type { Files } from './files';

/** A lock for each path, within one process. Those who wait for it get it in order. */
export function turnsByPath(): Files['withLock'] {
  const queues = new Map<string, LimitFunction>();
  return (path, work) => {
    const inTurn = queues.get(path) ?? pLimit(1);
    queues.set(path, inTurn);
    return inTurn(work);
  };
}
