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
import { maybeUnsetVariable } from '../../../core/rules/variables/maybe-unset-variable';
import { occurrencesIn, occurrencesOf, spansReferringTo } from '../../../core/symbols/occurrences';
import { childrenOf } from '../../../core/syntax/json-node';
import { loadCounter } from '../../../core/tokens/load-counter';
import { seededAgent, seededFlow } from '../../bench/agents.mjs';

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
  ' An outbound call.',
  '$',
  ' Call [x].',
  '\\n## Payment\\n',
  ' Go to [payment].',
];
const SYNTAX = ['"', '\\', ',', '}', ']', '\n', '{}, ', '"name": "x", ', '"agent_type": "x", '];

const edit = fc.record({
  where: fc.constantFrom(
    'prompt',
    'prompt',
    'prompt',
    'string',
    'name',
    'anywhere',
    'item',
    'undo',
  ),
  which: fc.nat(),
  at: fc.nat(),
  removed: fc.constantFrom(0, 0, 0, 1, 5, 40),
  // A number stands for one of the file's own names, in one of several sentences.
  added: fc.oneof(fc.constantFrom(...PROSE), fc.nat(), fc.nat(), fc.constantFrom(...SYNTAX)),
  isChecked: fc.constantFrom(true, true, true, false),
  config: fc.constantFrom(0, 0, 0, 0, 0, 1),
});

const pick = (items, number) => items[number % items.length];
const titleOf = ({ title }) => title;
const nodesIn = (node) => (node ? [node, ...childrenOf(node).flatMap(nodesIn)] : []);
const promptsIn = ({ agent }) =>
  [agent?.generalPrompt, ...(agent?.stages ?? []).map((stage) => stage.prompt)].filter(Boolean);

function sentenceFor({ agent }, number) {
  const name = (agent && pick(occurrencesIn(agent), number)?.name) ?? 'other';
  const sentences = [` Transition to ${name}. `, ` Call \`${name}\`. `, ` {{${name}}} `, name];
  return pick(sentences, number >> 8);
}

/** A slip of its own name, or any name or word of the file: what other text could mean by it. */
function newNameFor({ agent, tree }, { value }, number) {
  const others = [...occurrencesIn(agent).map(({ name }) => name), ...agent.stages.map(titleOf)];
  const other = pick(others, number >> 4);
  const word = pick(tree.text.match(/\w{4,}/g), number >> 4);
  const own = [`${value}s`, `${value}_2`, value.slice(0, -1), value.toUpperCase(), `"${value}"`];
  const names = [...own, other, `${other}s`, `${other}!`, other.replace('_', ' '), word, word];
  return JSON.stringify(pick([...names, '', 'goodbye', 'x'.repeat(55), value.repeat(9)], number));
}

function edited(file, { where, which, at, removed, added }) {
  const { text, root } = file.tree;
  const splice = (start, end, middle) => text.slice(0, start) + middle + text.slice(end);
  const nodes = {
    prompt: promptsIn(file),
    name: (file.agent?.stages ?? []).flatMap(({ label }) => label ?? []),
    string: nodesIn(root).filter((node) => node.kind === 'string'),
    item: nodesIn(root).flatMap((node) => (node.kind === 'array' ? node.items : [])),
  };
  const { start, end } = pick(nodes[where] ?? [], which)?.span ?? { start: -1, end: text.length };
  if (where === 'item' && start >= 0) {
    const item = text.slice(start, end);
    return splice(start, end, removed > 0 ? '{}' : `${item}, ${item}`);
  }
  if (where === 'rename' && file.agent?.stages.length > 0) {
    const label = pick(file.agent.stages, which).label;
    return label ? splice(label.span.start, label.span.end, newNameFor(file, label, at)) : text;
  }
  const offset = start + 1 + (at % Math.max(1, end - start - 1));
  const words = typeof added === 'number' ? sentenceFor(file, added) : added;
  return splice(offset, offset + removed, words);
}

/** All that users see of a version, as plain data. */
function resultsOf({ agent, tree }, { findings }) {
  const occurrences = agent ? occurrencesIn(agent) : [];
  return {
    findings: findings.map((finding) => ({ ...finding, fixes: finding.fixes?.(), reword: null })),
    hints: agent && tokenHints(agent, { start: 0, end: tree.text.length }, count),
    tokens: agent && tokenReport(agent, count),
    colours: agent && semanticTokens(agent),
    occurrences: occurrences.map((each) => ({ ...each, string: each.string.span })),
    referring: occurrences.slice(0, 30).map((each) => spansReferringTo(agent, [each])),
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

describe('after stages are renamed, all equals what a fresh check gives', () => {
  const number = fc.noBias(fc.nat());
  const rename = fc.record({
    where: fc.constant('rename'),
    // Few stages, so that one is often renamed again once nothing refers to it.
    which: fc.oneof(fc.nat(2), number),
    at: number,
    isChecked: fc.constantFrom(true, true, true, false),
    config: fc.constant(0),
  });
  const edits = fc.array(fc.oneof({ arbitrary: rename, weight: 5 }, edit), { maxLength: 6 });

  // The examples of limits are slow to count, and have no stages.
  const rules = RULES.filter(({ bad }) => readAgentFile(textOf(bad)).agent?.stages.length > 0);

  test.each(rules)('in the examples of $id', (rule) => {
    const config = { ...DEFAULT_CONFIG, billingTokens: 15, ...rule.exampleConfig };
    fc.assert(
      fc.property(fc.constantFrom(rule.bad, rule.good), edits, (start, each) =>
        expectFreshResults(textOf(start), each, [config]),
      ),
      { numRuns: 10 },
    );
  });
});

test('a rename that makes a broken edge mean another state changes what is found in a third', () => {
  const withName = (name) =>
    textOf({
      states: [
        {
          name: 'welcome',
          state_prompt: 'Transition to [payment_a].',
          edges: [{ destination_state_name: 'payment' }],
        },
        { name },
        { name: 'payment_a' },
      ],
    });
  const previous = readAgentFile(withName('other'));
  const rulesIn = (file) => checkFile(file).findings.map(({ rule }) => rule);
  expect(rulesIn(previous)).not.toContain('missing-edge');
  const file = readAgentFile(withName('payments'), { declared: true, previous });
  expect(rulesIn(file)).toContain('missing-edge');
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
  function workAfter(words, typed, start = EXAMPLES[1]) {
    const before = readAgentFile(start);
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

  test('that reads a variable which the file sets, the rules of that stage and of the graph', () => {
    expect(workAfter('"state_prompt": "', '{{clinic_name}} ')).toEqual({
      stages: [first],
      graph: true,
    });
  });

  test('that brings the name of a variable, all rules', () => {
    expect(workAfter('"state_prompt": "', '{{new}} ')).toEqual({ stages: everyStage, graph: true });
  });

  test('in the name of a state, the rules of the states that spell it, and of the graph while routes change', () => {
    const agent = seededAgent({ states: 30 }).replaceAll('step_17', 'checkout');
    const spelling = JSON.parse(agent).states.filter((state) => /checkout/.test(textOf(state)));
    expect(spelling.length).toBeLessThan(6);
    const stages = spelling.map(({ name }) => name.replace('checkout', 'checkouts'));
    expect(workAfter('"name": "checkout', 's', agent)).toEqual({
      stages: ['general', ...stages],
      graph: true,
    });
  });

  describe('in the name of a node', () => {
    const flow = seededFlow({ nodes: 30 });

    test('the rules of the nodes that spell its name or its id', () => {
      const spelling = JSON.parse(flow).nodes.filter((node) =>
        /(node-|step_)17/.test(JSON.stringify(node)),
      );
      expect(spelling.length).toBeLessThan(6);
      const stages = spelling.map(({ id }) => id);
      expect(workAfter('"name": "step_17', 's', flow)).toEqual({ stages, graph: false });
    });

    test('no search for unset variables, though their findings show the name', () => {
      const previous = readAgentFile(flow);
      checkFile(previous);
      const search = vi.spyOn(maybeUnsetVariable, 'checkGraph');
      const text = flow.replace('"name": "step_0', '$&s');
      const { findings } = checkFile(readAgentFile(text, { declared: true, previous }));
      expect(search).not.toHaveBeenCalled();
      search.mockRestore();
      expect(findings.map(({ message }) => message).join()).toContain('the route step_0s →');
    });
  });
});
