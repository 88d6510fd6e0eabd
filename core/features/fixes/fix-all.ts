import { DEFAULT_CONFIG, type Config } from '../../config/config';
import { readAgentFile, type AgentFile } from '../../dialects/agent-file';
import { RULES } from '../../rules/all-rules';
import { checkFile } from '../../rules/check-file';
import { duplicateKey } from '../../rules/file/duplicate-key';
import type { Rule } from '../../rules/rule';
import { duplicateDestination } from '../../rules/save/duplicate-destination';
import { missingStartingState } from '../../rules/save/missing-starting-state';
import { statesNeedMultiPrompt } from '../../rules/save/states-need-multi-prompt';
import { compareSpans } from '../../syntax/span';
import { applyEdits, type TextEdit } from '../../syntax/text-edit';

export interface FixedFile {
  readonly text: string;
  /** The title of each fix that was applied. */
  readonly titles: readonly string[];
  /** What turns the old text into the new. */
  readonly edits: readonly TextEdit[];
}

/** Only these have automatic fixes, so no other rule needs to run. */
const FIXING_RULES: readonly Rule[] = [
  duplicateKey,
  statesNeedMultiPrompt,
  missingStartingState,
  duplicateDestination,
];

/** Applies the fixes that leave nothing to choose, until there are none. */
export function fixAll(file: AgentFile, config = DEFAULT_CONFIG): FixedFile {
  const fixingConfig = withOnlyFixingRules(config);
  const rounds: Round[] = [];
  let { text } = file.tree;
  // This ends, since each fix removes text or sets a key that is then no longer missing.
  for (let fixes = nextFixes(file, fixingConfig); fixes.length > 0;) {
    const edits = fixes.map(({ edit }) => edit);
    rounds.push({ length: text.length, edits, titles: fixes.map(({ title }) => title) });
    text = applyEdits(text, edits);
    fixes = nextFixes(readAgentFile(text), fixingConfig);
  }
  return {
    text,
    titles: rounds.flatMap(({ titles }) => titles),
    edits:
      rounds.length > 1 ? [editOverAll(rounds, file.tree.text, text)] : (rounds[0]?.edits ?? []),
  };
}

interface Round {
  /** Of the text that the edits refer to. */
  readonly length: number;
  readonly edits: readonly TextEdit[];
  readonly titles: readonly string[];
}

interface AutomaticFix {
  readonly title: string;
  readonly edit: TextEdit;
}

function withOnlyFixingRules(config: Config): Config {
  const others = RULES.filter((rule) => !FIXING_RULES.includes(rule));
  const off = Object.fromEntries(others.map(({ id }) => [id, 'off' as const]));
  return { ...config, rules: { ...config.rules, ...off } };
}

/** An automatic fix is one edit. One that runs into another waits for the next round. */
function nextFixes(file: AgentFile, config: Config): AutomaticFix[] {
  const candidates = checkFile(file, config)
    .findings.flatMap((finding) => finding.fixes?.() ?? [])
    .filter((fix) => fix.isAutomatic)
    .flatMap(({ title, edits }) => edits.map((edit) => ({ title, edit })))
    .sort((first, second) => compareSpans(first.edit.span, second.edit.span));
  const fixes: AutomaticFix[] = [];
  for (const fix of candidates) {
    if (fix.edit.span.start >= (fixes.at(-1)?.edit.span.end ?? 0)) {
      fixes.push(fix);
    }
  }
  return fixes;
}

/** Later rounds refer to texts that the editor never had, so together they make one edit. */
function editOverAll(rounds: readonly Round[], before: string, after: string): TextEdit {
  const head = Math.min(...rounds.map(({ edits }) => edits[0]?.span.start ?? 0));
  const tail = Math.min(
    ...rounds.map(({ length, edits }) => length - (edits.at(-1)?.span.end ?? length)),
  );
  return {
    span: { start: head, end: before.length - tail },
    text: after.slice(head, after.length - tail),
  };
}
