import { titleOf } from '../log/node-names';
import type { Run } from '../log/run';

/** The platform's own limit is unknown. */
const MAX_MOVES = 50;

/** Says so if the call has moved too often since the caller spoke, and names the loop. */
export function runawayIn({ trail: { chain }, nodes }: Run): string | undefined {
  const last = chain.at(-1);
  if (last === undefined || chain.length < MAX_MOVES) {
    return undefined;
  }
  // A long way that passes no node twice will end by itself.
  const start = chain.lastIndexOf(last, -2);
  if (start < 0) {
    return undefined;
  }
  const loop = chain.slice(start).map((id) => titleOf(nodes, id));
  return `Stopped after ${chain.length} moves without a turn of the caller. The call circles: ${loop.join(' → ')}.`;
}
