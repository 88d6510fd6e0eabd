import type { State } from '../../model/agent';
import { stateNamed } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import type { Span } from '../../syntax/span';
import type { Candidate } from './cues';
import { headingOver } from './outline';
import { readingsIn, type Passage } from './passages';
import { sentenceAround } from './sentence';
import { containing, matchAt, wordAt } from './words';

interface NamedState {
  readonly state: State;
  readonly candidate: Candidate;
}

const ALTERNATIVE = containing('alternatives');
const ARROW_GAP = /(?<=([\]`*'"]{0,3} {0,3}))/y;
const MAX_DISTANCE = 300;

/**
 * The other states in which the text may set an order: "Go to [booking]. There, call x", "Call x
 * in the booking state", "booking -> closing", or a heading that names a state.
 */
export function settingsOf(passage: Passage, { part, lead }: Candidate): State[] {
  const text = passage.string.value;
  const named = otherStatesIn(passage);
  const lastBefore = (index: number): number =>
    lastIndexAtMost(named, index - 1, ({ candidate }) => candidate.part.start);
  const settings: (State | undefined)[] = [];

  const before = named[lastBefore(part.start)];
  if (before && carriesOn(text, { start: before.candidate.part.end, end: part.start })) {
    settings.push(before.state);
  }
  const after = named[lastBefore(part.end) + 1];
  if (
    after &&
    !after.candidate.lead &&
    after.candidate.part.start < sentenceAround(text, part).end
  ) {
    settings.push(after.state);
  }
  const heading = headingOver(passage.string, part.start)?.part;
  const inHeading = heading && named[lastBefore(heading.end)];
  if (inHeading && inHeading.candidate.part.start >= heading.start) {
    settings.push(inHeading.state);
  }
  if (lead?.kind === 'arrow') {
    const gap = matchAt(ARROW_GAP, text, lead.start)?.[1] ?? '';
    const origin = wordAt(text, lead.start - gap.length);
    settings.push(stateNamed(passage.agent, text.slice(origin.start, origin.end)));
  }
  return settings.filter((state) => state !== undefined);
}

const otherStatesIn = cachedPer((passage: Passage): NamedState[] =>
  readingsIn(passage).flatMap(({ candidate, meanings }) => {
    const state = stateNamed(passage.agent, meanings.find(({ kind }) => kind === 'state')?.name);
    return state && state !== passage.state ? { state, candidate } : [];
  }),
);

/** Whether the text goes on along one line, without starting another branch. */
function carriesOn(text: string, { start, end }: Span): boolean {
  const between = text.slice(start, end);
  return end - start <= MAX_DISTANCE && !between.includes('\n') && !ALTERNATIVE.test(between);
}
