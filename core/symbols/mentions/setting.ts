import type { Stage } from '../../model/agent';
import { stageNamed } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import type { Span } from '../../syntax/span';
import type { Candidate } from './cues';
import { headingOver } from './outline';
import { readingsIn, type Passage } from './passages';
import { sentenceAround } from './sentence';
import { containing, matchAt, wordAt } from './words';

interface NamedStage {
  readonly stage: Stage;
  readonly candidate: Candidate;
}

const ALTERNATIVE = containing('alternatives');
const ARROW_GAP = /(?<=([\]`*'"]{0,3} {0,3}))/y;
const MAX_DISTANCE = 300;

/**
 * The other states in which the text may set an order: "Go to [booking]. There, call x", "Call x
 * in the booking state", "booking -> closing", or a heading that names a state.
 */
export function settingsOf(passage: Passage, { part, lead }: Candidate): Stage[] {
  const text = passage.string.value;
  const named = otherStagesIn(passage);
  const lastBefore = (index: number): number =>
    lastIndexAtMost(named, index - 1, ({ candidate }) => candidate.part.start);
  const settings: (Stage | undefined)[] = [];

  const before = named[lastBefore(part.start)];
  if (before && carriesOn(text, { start: before.candidate.part.end, end: part.start })) {
    settings.push(before.stage);
  }
  const after = named[lastBefore(part.end) + 1];
  if (
    after &&
    !after.candidate.lead &&
    after.candidate.part.start < sentenceAround(text, part).end
  ) {
    settings.push(after.stage);
  }
  const heading = headingOver(passage.string, part.start)?.part;
  const inHeading = heading && named[lastBefore(heading.end)];
  if (inHeading && inHeading.candidate.part.start >= heading.start) {
    settings.push(inHeading.stage);
  }
  if (lead?.kind === 'arrow') {
    const gap = matchAt(ARROW_GAP, text, lead.start)?.[1] ?? '';
    const origin = wordAt(text, lead.start - gap.length);
    settings.push(stageNamed(passage.agent, text.slice(origin.start, origin.end)));
  }
  return settings.filter((stage) => stage !== undefined);
}

const otherStagesIn = cachedPer((passage: Passage): NamedStage[] =>
  readingsIn(passage).flatMap(({ candidate, meanings }) => {
    const stage = stageNamed(passage.agent, meanings.find(({ kind }) => kind === 'state')?.name);
    return stage && stage !== passage.stage ? { stage, candidate } : [];
  }),
);

/** Whether the text goes on along one line, without starting another branch. */
function carriesOn(text: string, { start, end }: Span): boolean {
  const between = text.slice(start, end);
  return end - start <= MAX_DISTANCE && !between.includes('\n') && !ALTERNATIVE.test(between);
}
