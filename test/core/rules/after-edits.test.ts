import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { DEFAULT_CONFIG } from '../../../core/config/config';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { semanticTokens } from '../../../core/features/navigation/semantic-tokens';
import { tokenHints } from '../../../core/features/tokens/token-hints';
import { tokenReport } from '../../../core/features/tokens/token-report';
import { RULES } from '../../../core/rules/all-rules';
import { checkFile } from '../../../core/rules/check-file';
import { missingEdge } from '../../../core/rules/prose/missing-edge';
import { unreachableState } from '../../../core/rules/structure/unreachable-state';
import { occurrencesIn, occurrencesOf } from '../../../core/symbols/occurrences';
import { childrenOf } from '../../../core/syntax/json-node';
import { loadCounter } from '../../../core/tokens/load-counter';

const count = await loadCounter();

const EXAMPLES = ['bike-shop', 'clinic', 'mistakes', 'vet-line'].map((name) =>
  readFileSync(`examples/${name}.agent.json`, 'utf8'),
);
const textOf = (agent) => (typeof agent === 'string' ? agent : JSON.stringify(agent, null, 2));

// The low line makes a finding, with the count in it, for nearly every state.
const CONFIGS = [
  { ...DEFAULT_CONFIG, billingTokens: 300 },
  { inputs: ['guests'], rules: { 'unreachable-state': 'error', 'duplicate-key': 'off' } },
];

const PROSE = [
  '',
  'a',
  ' ',
  'é',
  '\\n',
  '{{',
  '}}',
  '`',
  ' First, then, finally.',
  ' {{guests}}',
  ' {guests}',
  ' If known, use',
  ' Save it as',
  '$',
  ' Call [x].',
  '\\n## Payment\\n',
  ' Go to [payment].',
];
const SYNTAX = ['"', '\\', ',', '}', ']', '\n', '{}, ', '"name": "x", ', '"agent_type": "x", '];

const edit = fc.record({
  where: fc.constantFrom('prompt', 'prompt', 'prompt', 'string', 'anywhere', 'item', 'undo'),
  which: fc.nat(),
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 0, 1, 5, 40),
  // A number stands for one of the file's own names, in one of several sentences.
  added: fc.oneof(fc.constantFrom(...PROSE), fc.nat(), fc.nat(), fc.constantFrom(...SYNTAX)),
  isChecked: fc.constantFrom(true, true, true, false),
  config: fc.constantFrom(0, 0, 0, 0, 0, 1),
});

const pick = (items, number) => items[number % items.length];
const nodesIn = (node) => (node ? [node, ...childrenOf(node).flatMap(nodesIn)] : []);
const promptsIn = ({ agent }) =>
  [agent?.generalPrompt, ...(agent?.stages ?? []).map((stage) => stage.prompt)].filter(Boolean);

function sentenceFor({ agent }, number) {
  const name = (agent && pick(occurrencesIn(agent), number)?.name) ?? 'other';
  const sentences = [` Transition to ${name}. `, ` Call \`${name}\`. `, ` {{${name}}} `, name];
  return pick(sentences, number >> 8);
}

function edited(file, { where, which, at, removed, added }) {
  const { text, root } = file.tree;
  const splice = (start, end, middle) => text.slice(0, start) + middle + text.slice(end);
  const nodes = {
    prompt: promptsIn(file),
    string: nodesIn(root).filter((node) => node.kind === 'string'),
    item: nodesIn(root).flatMap((node) => (node.kind === 'array' ? node.items : [])),
  };
  const { start, end } = pick(nodes[where] ?? [], which)?.span ?? { start: -1, end: text.length };
  if (where === 'item' && start >= 0) {
    const item = text.slice(start, end);
    return splice(start, end, removed > 0 ? '{}' : `${item}, ${item}`);
  }
  const offset = start + 1 + (at % Math.max(1, end - start - 1));
  const words = typeof added === 'number' ? sentenceFor(file, added) : added;
  return splice(offset, offset + removed, words);
}

/** All that users see of a version, as plain data. */
function resultsOf({ agent, tree }, { findings }) {
  const occurrences = agent ? occurrencesIn(agent) : [];
  return {
    findings: findings.map((finding) => ({ ...finding, fixes: finding.fixes?.() })),
    hints: agent && tokenHints(agent, { start: 0, end: tree.text.length }, count),
    tokens: agent && tokenReport(agent, count),
    colours: agent && semanticTokens(agent),
    occurrences: occurrences.map((each) => ({ ...each, string: each.string.span })),
    references: occurrences
      .slice(0, 30)
      .map((each) => occurrencesOf(agent, each).map(({ span }) => span)),
  };
}

function expectFreshResults(start, edits, configs) {
  let file = readAgentFile(start);
  resultsOf(file, checkFile(file, configs[0]));
  const history = [];
  for (const each of edits) {
    const text = each.where === 'undo' ? (history.pop() ?? start) : edited(file, each);
    history.push(file.tree.text);
    file = readAgentFile(text, { declared: true, previous: file });
    if (each.isChecked) {
      const config = pick(configs, each.config);
      const fresh = readAgentFile(text);
      const check = checkFile(file, config);
      expect(resultsOf(file, check)).toEqual(resultsOf(fresh, checkFile(fresh, config)));
    }
  }
}

test('after any edits, findings, fixes, token counts and occurrences equal fresh ones', () => {
  fc.assert(
    fc.property(fc.constantFrom(...EXAMPLES), fc.array(edit, { maxLength: 8 }), (start, edits) =>
      expectFreshResults(start, edits, CONFIGS),
    ),
    { numRuns: 60 },
  );
}, 120_000);

test.each(RULES)('$id gives after any edits to its example what a fresh check does', (rule) => {
  const config = { ...DEFAULT_CONFIG, ...rule.exampleConfig };
  const withPrompts = textOf(rule.bad).replaceAll(
    /\n {6}"name": .*,(?!\s*"state_prom)/g,
    '$& "state_prompt": "Ask.",',
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), (edits) =>
      expectFreshResults(withPrompts, edits, [config]),
    ),
    { numRuns: 25 },
  );
});

test('of two states of one name, the one that an edit puts first is checked', () => {
  const twin = (prompt) => JSON.stringify({ name: 'welcome', state_prompt: prompt });
  const [quiet, faulty] = [twin('Be brief.'), twin('Transition to [payment].')];
  // The quiet one is cut, and pasted behind the other.
  const versions = [`${quiet}, ${faulty}`, ` ${faulty}`, ` ${faulty}, ${quiet}`].map(
    (twins) => `{ "general_prompt": "Hello.", "states": [${twins}, { "name": "payment" }] }`,
  );
  const first = readAgentFile(versions[0]);
  checkFile(first);
  const last = versions
    .slice(1)
    .reduce((previous, text) => readAgentFile(text, { declared: true, previous }), first);
  expect(checkFile(last).findings.map(({ rule }) => rule)).toContain('missing-edge');
});

describe('a keystroke runs', () => {
  /** The names of the stages that were checked, and whether the graph was. */
  function workAfter(words, typed) {
    const before = readAgentFile(EXAMPLES[1]);
    checkFile(before);
    const text = before.tree.text.replace(words, () => words + typed);
    expect(text).not.toBe(before.tree.text);
    const ofStage = vi.spyOn(missingEdge, 'checkStage');
    const ofGraph = vi.spyOn(unreachableState, 'checkGraph');
    checkFile(readAgentFile(text, { declared: true, previous: before }));
    const work = {
      stages: ofStage.mock.calls.map(([, stage]) => stage?.id ?? 'general'),
      graph: ofGraph.mock.calls.length > 0,
    };
    vi.restoreAllMocks();
    return work;
  }
  const { states } = JSON.parse(EXAMPLES[1]);
  const [{ name: first, edges }] = states;
  const everyStage = ['general', ...states.map(({ name }) => name)];

  test.each([
    ['a prompt', '"state_prompt": "', 'Be brief. '],
    ["an edge's description", edges[0].description, ' Or so.'],
    ['white space', `"name": "${first}",`, '\n'],
  ])('in %s, the rules of that stage alone', (_place, words, typed) => {
    expect(workAfter(words, typed)).toEqual({ stages: [first], graph: false });
  });

  test('in the general prompt, the rules of every stage', () => {
    expect(workAfter('"general_prompt": "', 'Be brief. ')).toEqual({
      stages: everyStage,
      graph: false,
    });
  });

  test('in a half-typed variable, the rules of that stage and of the graph', () => {
    expect(workAfter('"state_prompt": "', '{{da ')).toEqual({ stages: [first], graph: true });
  });

  test('that changes a name, all rules', () => {
    expect(workAfter('"state_prompt": "', '{{day}} ')).toEqual({ stages: everyStage, graph: true });
  });
});
