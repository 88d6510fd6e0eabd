import type { Config } from '../../config/config';
import type { AgentFile } from '../../dialects/agent-file';
import type { Guarantee } from '../../model/guarantee';
import { checkFileFully } from '../../rules/check-file';
import type { Refusal } from '../../syntax/refusal';
import { loadCounter } from '../../tokens/load-counter';
import { diffAgents, versionOf } from '../diff/agent-diff';
import type { Change } from '../diff/change';
import { sectionsOf, tokenRow } from '../diff/describe';
import { idNumberer } from '../graph/agent-graph';
import { withBreaches } from '../guarantees/findings';
import { SecretMask } from '../output/secret-mask';
import { itemOf, type Sides } from './items';
import { pictureOf } from './picture';
import { placeOfState } from './places';
import type { Link, Review, ReviewSection } from './review';

export interface LinkedReview {
  readonly review: Review;
  readonly links: readonly Link[];
}

export interface NoReview extends Refusal {
  /** The version that cannot be compared. */
  readonly side: 'before' | 'after';
}

/** The command line's diff of two files, made ready for a view. */
export async function reviewFiles(
  old: AgentFile,
  current: AgentFile,
  config: Config,
  guarantees: readonly Guarantee[] = [],
): Promise<LinkedReview | NoReview> {
  const secrets = new SecretMask();
  [old, current].forEach(({ tree }) => secrets.learn(tree.text));
  const mask = (text: string): string => secrets.apply(text);

  const [before, after] = [versionOf(old), versionOf(current)];
  if ('reason' in before) {
    return { side: 'before', reason: mask(before.reason) };
  }
  if ('reason' in after) {
    return { side: 'after', reason: mask(after.reason) };
  }
  const diff = await diffAgents(before, after, config, guarantees);
  const edits = diff.changes.filter((change) => !isAboutFinding(change));
  const hasNewFindings = diff.changes.some(({ kind }) => kind === 'finding-added');
  const sides: Sides = {
    before,
    after,
    mask,
    findings: hasNewFindings
      ? withBreaches(await checkFileFully(current, config), current, guarantees, config)
      : [],
    oldNames: new Map(
      edits.flatMap((edit) => (edit.kind === 'state-renamed' ? [[edit.to, edit.from]] : [])),
    ),
  };

  const { picture, links } = pictureOf(edits, sides, await loadCounter());
  const unique = idNumberer();
  const sectionsFor = (changes: readonly Change[]): ReviewSection[] =>
    sectionsOf({ changes, kind: diff.kind }).map(({ title, entries }) => ({
      title: mask(title),
      items: entries.map((entry) => {
        // An id outlives edits to other parts, so that the view keeps its focus and open folds.
        const linked = itemOf(entry, unique(mask(`${title}: ${entry.summary}`)), sides);
        linked.links.forEach((link) => links.push(link));
        return linked.item;
      }),
    }));
  const tokens = diff.tokens.map((change) => {
    const id = unique(`Tokens: ${change.state ?? ''}`);
    links.push({ id, target: placeOfState(after.agent, change.state ?? undefined) });
    return { id, cells: tokenRow(change) };
  });
  const changes = sectionsFor(edits);
  const findings = sectionsFor(diff.changes.filter(isAboutFinding));
  return { review: { notes: diff.notes.map(mask), changes, findings, tokens, picture }, links };
}

function isAboutFinding({ kind }: Change): boolean {
  return kind === 'finding-added' || kind === 'finding-removed';
}
