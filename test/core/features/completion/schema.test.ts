import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { complete } from '../../../../core/features/completion/complete';
import { hoverAt } from '../../../../core/features/hover/hover';
import { PLAIN_TEXT } from '../../../../core/features/output/markup';
import { sliceAround } from '../../../../core/features/schema-help/slice';
import { touches } from '../../../../core/syntax/span';
import dialgem from '../../../../schemas/dialgem.schema.json';
import retell from '../../../../schemas/retell.schema.json';
import { anyAgentText } from '../../../support/agents';
import { findingsIn } from '../../../support/findings';
import { withCursor } from '../../../support/marked';
import { accept, labelsAt, proposalsAt } from './completing';

const inRetell = (members) => `{"general_prompt": "Hi.", ${members}}`;
const inDialgem = (members) => `{"agent_type": "multi_prompt", ${members}}`;
const inState = (members) => `"states": [{"name": "a", ${members}}]`;
const inEdge = (members) => inState(`"edges": [{"destination_state_name": "b", ${members}}]`);

describe('keys', () => {
  test('come from the dialect, without those that are there or read-only', async () => {
    const ofRetell = await labelsAt(inRetell('"$0"'));
    expect(ofRetell).toContain('begin_message');
    expect(ofRetell.filter((key) => /general_prompt|agent_type|llm_id/.test(key))).toEqual([]);

    const ofDialgem = await labelsAt(inDialgem('"$0"'));
    expect(ofDialgem).toContain('first_message');
    expect(ofDialgem).not.toContain('begin_message');
  });

  test('lead to either dialect in a new file', async () => {
    expect(await labelsAt('{$0}')).toEqual(
      expect.arrayContaining(['general_prompt', 'agent_type', 'system_prompt']),
    );
  });

  test.each([
    '{"agent_name": "x", "retellLlmData": BODY, "voice_id": "v"}',
    '[{"response_engine": {"llm": BODY}}]',
    '\uFEFFBODY',
  ])('are found in %s', async (wrapper) => {
    const wrap = (members) => wrapper.replace('BODY', () => inRetell(inState(members)));
    expect(await accept(wrap('"sta$0"'), 'state_prompt')).toBe(wrap('"state_prompt": ""'));
  });

  test("are not offered among a wrapper's own", async () => {
    expect(await labelsAt('{"$0", "retellLlmData": {"general_prompt": ""}}')).toEqual([]);
    expect(await labelsAt('{"retellLlmData": {"general_prompt": ""}, "$0"}')).toEqual([]);
  });

  test.each(['$schema', '\\u0024schema'])("ignore the file's own %s", async (key) => {
    const source = inRetell(`"${key}": "http://json-schema.org/draft-07/schema#", "$0"`);
    expect(await labelsAt(source)).toEqual(await labelsAt(inRetell('"$0"')));
  });

  test("depend on a tool's type", async () => {
    const keysOf = (type) => labelsAt(inRetell(`"general_tools": [{"$0", "type": "${type}"}]`));
    expect(await keysOf('custom')).toContain('url');
    expect(await keysOf('press_digit')).toContain('delay_ms');
    expect(await keysOf('press_digit')).not.toContain('url');
  });

  test.each([
    ['"name": "a",\n"$0"\n', '"name": "a",\n"tools": []\n'],
    ['"name": "a",\n"to$0\n', '"name": "a",\n"tools": []\n'],
    ['"name": "a",\nto$0\n', '"name": "a",\n"tools": []\n'],
    ['"name": "a"\n$0\n', '"name": "a",\n"tools": []\n'],
    ['"$0"\n"name": "a"', '"tools": [],\n"name": "a"'],
    ['"$0"\n"edges": [{"x": 1, "y": 2}]', '"tools": [],\n"edges": [{"x": 1, "y": 2}]'],
    ['"name": "a", "to$0ls": null', '"name": "a", "tools": null'],
  ])('leave sound JSON from %j', async (typed, expected) => {
    const state = (members) => inRetell(`"states": [{${members}}]`);
    expect(await accept(state(typed), 'tools')).toBe(state(expected));
  });

  test('get a colon where the schema names no type', async () => {
    expect(await accept(inRetell(inEdge('"$0"')), 'parameters')).toBe(
      inRetell(inEdge('"parameters": ')),
    );
  });

  test('stay away after `{` and after a closing quote', async () => {
    expect(await labelsAt(inRetell('"states": [{$0}]'), { occasion: 'typing' })).toEqual([]);
    expect(await labelsAt(inRetell('"model": "gpt-5"$0'), { occasion: 'typing' })).toEqual([]);
  });
});

describe('values', () => {
  test.each(['"$0"', '"gp$0t"', '$0', 'null$0'])('complete the model from %s', async (typed) => {
    expect(await accept(inRetell(`"model": ${typed}`), '"gpt-5"')).toBe(
      inRetell('"model": "gpt-5"'),
    );
  });

  test("name a parameter's types", async () => {
    const source = inRetell(inEdge('"parameters": {"properties": {"day": {"type": "$0"}}}'));
    expect(await labelsAt(source)).toContain('"integer"');
  });

  test('never replace a string by something else', async () => {
    expect(await labelsAt(inRetell('"begin_message": "Hello$0"'))).toEqual([]);
  });
});

describe.each([
  { schema: retell, inAgent: inRetell },
  { schema: dialgem, inAgent: inDialgem },
])('$schema.title', ({ schema, inAgent }) => {
  const PLACES = {
    state: '"states": [$0]',
    edge: inState('"edges": [$0]'),
    tool: inState('"tools": [$0]'),
    parameters: inEdge('"description": "", "parameters": $0'),
    schema: inEdge('"description": "", "parameters": {"type": "object", "properties": {"a": $0}}'),
    variable: inState(
      '"tools": [{"type": "extract_dynamic_variable", "name": "t", "description": "", "variables": [$0]}]',
    ),
    pair: inState('"tools": [{"name": "t", "headers": [$0]}]'),
  };
  const snippets = Object.entries(schema.definitions).flatMap(([name, definition]) =>
    (definition.defaultSnippets ?? []).map((snippet) => ({ name, ...snippet })),
  );

  test.each(snippets)('writes the snippet $label', async ({ name, label, description }) => {
    const proposal = (await proposalsAt(inAgent(PLACES[name]))).find(
      (each) => each.label === label,
    );
    expect(proposal).toMatchObject({ kind: 'snippet', documentation: description });
    expect(proposal.result).not.toMatch(/[$^\n]/);
    expect(() => JSON.parse(proposal.result)).not.toThrow();
    const findings = await findingsIn(proposal.result);
    expect(findings.filter(({ rule }) => rule === 'invalid-shape')).toEqual([]);
  });

  const toolTypes = schema.definitions.tool.defaultSnippets.map(({ body }) =>
    JSON.stringify(body).split(',')[0].slice(1),
  );
  test.each([
    '$0',
    inState('$0'),
    inEdge('$0'),
    inEdge('"parameters": {$0}'),
    inEdge('"parameters": {"properties": {"a": {$0}}}'),
    ...toolTypes.map((type) => inState(`"tools": [{${type}, $0}]`)),
  ])('describes each key at %s alike in the list and on hover', async (members) => {
    const proposals = await proposalsAt(inAgent(members));
    expect(proposals.length).toBeGreaterThan(1);
    for (const { label, documentation } of proposals) {
      const { file, agent, offset } = withCursor(
        inAgent(members.replace('$0', () => `"$0${label}": null`)),
      );
      const hover = await hoverAt(file.tree, agent, offset, { markup: PLAIN_TEXT });
      expect([label, hover?.text]).toEqual([label, documentation ?? 'a description']);
    }
  });
});

describe('snippets', () => {
  test("follow the file's indentation and line ends, and add the comma before", async () => {
    const file = (more) =>
      `{\n    "states": [\n        { "name": "a" }${more}\n    ]\n}`.replaceAll('\n', '\r\n');
    const added = `,
        {
            "name": "state_name",
            "state_prompt": "",
            "edges": []
        }`;
    expect(await accept(file('\n        $0'), 'State')).toBe(file(added));
  });

  test('add a named parameter', async () => {
    const holding = (members) => inRetell(inEdge(`"parameters": {"properties": {${members}}}`));
    expect(await accept(holding('$0 "b": {}'), 'Parameter')).toBe(
      holding('"name": {"type": "string", "description": ""}, "b": {}'),
    );
    expect(await labelsAt(holding('"properties": {$0}'))).not.toContain('Parameter');
  });

  test.each(['$0', '\n$0\n', 'ret$0'])(
    'fill the empty file %j with either dialect',
    async (text) => {
      const agents = (await proposalsAt(text)).map(({ result }) => readAgentFile(result).agent);
      expect(agents.map(({ dialect }) => `${dialect.id} ${dialect.kind}`)).toEqual([
        'retell flow',
        'retell states',
        'dialgem flow',
        'dialgem states',
      ]);
    },
  );
});

test('shows the service a slice, however large the file', () => {
  const states = Array.from({ length: 1000 }, (_, index) => ({
    name: `state_${index}`,
    state_prompt: 'Ask. '.repeat(100),
    ...(index === 500 && { $0: [] }),
  }));
  const { file, agent, offset } = withCursor({ general_prompt: 'Hi. '.repeat(100), states });
  expect(sliceAround(file.tree, agent.node, offset).text.replace(/\s/g, '')).toBe(
    '{"general_prompt":"","states":[{},{"name":"state_500","state_prompt":"","":[]},{}]}',
  );
});

test('edits only at the cursor, wherever that is in a half-typed file', async () => {
  const typing = fc.constantFrom('', '"', '""', '{', '{{', ',', 'na', '[', '\\');
  await fc.assert(
    fc.asyncProperty(
      anyAgentText,
      fc.nat(),
      typing,
      fc.boolean(),
      async (whole, at, typed, cut) => {
        const start = at % (whole.length + 1);
        const offset = start + typed.length;
        const file = readAgentFile(whole.slice(0, start) + typed + (cut ? '' : whole.slice(start)));
        const options = { occasion: 'request', inputs: undefined, markup: PLAIN_TEXT } as const;
        const { proposals } = await complete(file, offset, options);
        // A cursor inside an escape counts as being before it.
        const isAtCursor = ({ start, end }) => touches({ start, end: end + 5 }, offset);
        expect(proposals.filter(({ edit }) => !isAtCursor(edit.span))).toEqual([]);
      },
    ),
    { numRuns: 400 },
  );
});
