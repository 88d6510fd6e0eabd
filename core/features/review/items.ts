import type { Agent } from '../../model/agent';
import type { Finding } from '../../rules/rule';
import type { Change } from '../diff/change';
import type { Version } from '../diff/consequences';
import type { Entry } from '../diff/describe';
import { promptsSideBySide } from '../diff/side-by-side';
import { hunksBetween } from '../diff/word-diff';
import { markedText, passageOf } from './passages';
import { partFinder, placeOf, writtenValueOf } from './places';
import type { Link, ReviewItem } from './review';

export interface Sides {
  readonly before: Version;
  readonly after: Version;
  /** Those of the newer version. */
  readonly findings: readonly Finding[];
  /** By a renamed state's new name. */
  readonly oldNames: ReadonlyMap<string, string>;
  /** Masks the secrets of both versions, wherever a text repeats them. */
  readonly mask: (text: string) => string;
}

interface LinkedItem {
  readonly item: ReviewItem;
  readonly links: readonly Link[];
}

const MARKS = { '+': 'added', '-': 'removed', '~': 'changed' } as const;
/** A number or a name that changed reads better whole than in parts. */
const SHORT_VALUE = /^\S{0,40}$/;

/** An entry of the report, with whole texts where the report has excerpts. */
export function itemOf(entry: Entry, id: string, sides: Sides): LinkedItem {
  const { change } = entry;
  const { mask } = sides;
  const item = { id, mark: MARKS[entry.sign], summary: mask(entry.summary), passages: [] };
  const place = placeOf(change, sides.after, sides.findings);
  const links = [{ id, target: place }];
  if (change.kind === 'finding-added' || change.kind === 'finding-removed') {
    const { severity, rule, state, label, message } = change;
    const finding = { severity, rule, where: label ?? state };
    return { item: { ...item, summary: mask(message), finding }, links };
  }
  const texts = entry.excerpts.length > 0 ? textsOf(change, sides) : undefined;
  if (!texts) {
    const passages = entry.excerpts
      .map((pieces) => pieces.map((piece) => ({ ...piece, text: mask(piece.text) })))
      .map((excerpt) => passageOf(excerpt, id));
    return { item: { ...item, passages }, links };
  }

  // Masking comes first, since a secret that is cut into words can no longer be found.
  const [removed, added] = [mask(texts[0]), mask(texts[1])];
  if (removed === added) {
    return { item: { ...item, summary: `${item.summary} (a secret changed)` }, links };
  }
  const isShort = SHORT_VALUE.test(removed) && SHORT_VALUE.test(added);
  const hunks = isShort ? [{ same: '', removed, added }] : hunksBetween(removed, added);
  const { passage, edits } = markedText(hunks, (index) => `${id}/${index}`);
  const written = writtenValueOf(change, sides.after);
  const isUnset = 'key' in change && change.to === null;
  const find = written?.kind === 'string' && !isUnset ? partFinder(written, added) : undefined;
  const ofEdits = edits.map((edit) => ({ id: edit.id, target: find?.(edit.part) ?? place }));
  return {
    item: { ...item, passages: [passage] },
    links: [{ id, target: ofEdits[0]?.target ?? place }, ...ofEdits],
  };
}

function textsOf(change: Change, { before, after, oldNames }: Sides): [string, string] | undefined {
  if ('key' in change) {
    return [change.from ?? '', change.to ?? ''];
  }
  if (change.kind !== 'prompt-changed') {
    return undefined;
  }
  const { state } = change;
  const old = promptOf(before.agent, state === undefined ? state : (oldNames.get(state) ?? state));
  const current = promptOf(after.agent, state);
  return old === undefined || current === undefined ? undefined : promptsSideBySide(old, current);
}

/** Nothing if stages share the id, since a change does not say which of them it is about. */
function promptOf(agent: Agent, stageId: string | undefined): string | undefined {
  if (stageId === undefined) {
    return agent.generalPrompt?.value ?? '';
  }
  const [stage, ...others] = agent.stages.filter(({ id }) => id === stageId);
  return stage && others.length === 0 ? (stage.prompt?.value ?? '') : undefined;
}
