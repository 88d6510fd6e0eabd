import type { ExitId } from '../model/agent';

/** Hands out the ids of one stage's exits. A repeat gets a number, so that it stays its own exit. */
export function exitIds(): (written: string | undefined) => ExitId {
  const uses = new Map<string, number>();
  return (written = '') => {
    const use = (uses.get(written) ?? 0) + 1;
    uses.set(written, use);
    return (use === 1 ? written : `${written}#${use}`) as ExitId;
  };
}
