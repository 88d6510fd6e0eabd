import { readFileSync } from 'node:fs';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { describe, expect, it } from 'vitest';

await oniguruma.loadWASM(readFileSync('node_modules/vscode-oniguruma/release/onig.wasm'));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(readFileSync('syntaxes/agent-json.tmLanguage.json', 'utf8')),
}).loadGrammar('source.json.agent');

/** The pieces of `text` whose innermost scope starts with `scope`. */
function marked(scope, text) {
  let stack = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.at(-1).startsWith(scope))
      .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
  });
}

const variables = (prompt) => marked('variable', `{"general_prompt": "${prompt}"}`);
const stateNames = (text) => marked('entity.name.type', text);

describe('variables', () => {
  it.each([
    ['Hi {{name}}, it is {{day}}.', ['name', 'day']],
    ['{{ padded }}', [' padded ']],
    ['{{prénom}} {{名前}}', ['prénom', '名前']],
    ['{{\\u00e9t\\u00e9}}', ['\\u00e9t\\u00e9']],
    ['{{current_time_America/New_York}}', ['current_time_America/New_York']],
    ['{{current_time_America\\/New_York}}', ['current_time_America\\/New_York']],
    ['{{current_time_{{zone}} }}', ['current_time_', 'zone', ' ']],
    ['{{{{pointer}}}}', ['pointer']],
    ['{{{name}}}', ['name']],
    ['{{open and {{closed}}', ['closed']],
  ])('marks the names in %s', (prompt, expected) => {
    expect(variables(prompt)).toEqual(expected);
  });

  it.each(['{{}}', '{{ }}', '{{...}}', '{single}', '{{open', '{{a\\nb}}', '{{\\"a\\": 1}}'])(
    'leaves %s as prose',
    (prompt) => {
      expect(variables(prompt)).toEqual([]);
    },
  );

  it('marks the braces, nested ones too', () => {
    const braces = marked('punctuation.definition.template-expression', '["{{a_{{b}}}}"]');

    expect(braces.join('')).toBe('{{{{}}}}');
  });

  it('does not run from one string into the next', () => {
    expect(marked('variable', '["{{a", "b}}"]')).toEqual([]);
  });
});

describe('state names', () => {
  const agent = {
    name: 'agent',
    starting_state: 'start',
    general_tools: [{ name: 'general_tool' }],
    states: [
      {
        tools: [{ name: 'state_tool', parameters: { properties: { name: { type: 'string' } } } }],
        name: 'first',
        edges: [{ destination_state_name: 'target', description: 'name' }],
      },
      { name: 'second état', state_prompt: 'Say "name": "quoted"' },
    ],
  };
  const expected = ['start', 'first', 'target', 'second état'];

  it.each([
    ['on one line', JSON.stringify(agent)],
    ['indented', JSON.stringify(agent, null, '\t')],
    ['with values on their own lines', JSON.stringify(agent, null, 2).replaceAll('": ', '":\n')],
    ['in an export', JSON.stringify({ retellLlmData: agent })],
    ['without commas', JSON.stringify(agent, null, 2).replaceAll(',\n', '\n')],
  ])('marks definitions and references, and no other name, %s', (_layout, text) => {
    expect(stateNames(text)).toEqual(expected);
  });

  it('recovers on the line after a missing quote', () => {
    expect(stateNames('{"general_prompt": "Hi,\n"starting_state": "a"}')).toEqual(['a']);
  });

  it('passes over values that are not strings', () => {
    expect(stateNames('{"starting_state": null, "states": [{"name": 1}], "a": "b"}')).toEqual([]);
  });
});

describe('a flow', () => {
  const flow = {
    start_node_id: 'a',
    tools: [{ tool_id: 't1', name: 'look_up' }],
    nodes: [
      { id: 'a', name: 'Ask', edges: [{ id: 'edge', destination_node_id: 'b' }] },
      { id: 'b', tool_ids: ['t1', 't2'], variables: [{ name: 'day' }], component_id: 'c' },
    ],
  };

  it.each([0, 2])('marks the ids of nodes, components and tools, at an indent of %i', (indent) => {
    const text = JSON.stringify({ conversationFlow: flow }, null, indent);

    expect(stateNames(text)).toEqual(['a', 'a', 'Ask', 'b', 'b', 'c']);
    expect(marked('entity.name.function', text)).toEqual(['t1', 't1', 't2']);
  });
});

describe('JSON', () => {
  it('tells escapes from broken ones', () => {
    const text = String.raw`["a\nb\"c\\n\u00e9 \q \u12"]`;

    expect(marked('constant.character.escape', text)).toEqual(['\\n', '\\"', '\\\\', '\\u00e9']);
    expect(marked('invalid', text)).toEqual(['\\q', '\\u']);
  });

  it('uses the scopes that themes know from JSON', () => {
    const text = '{"key": "text", "states": [-1.5e3, true, null]} // note';

    expect(marked('support.type.property-name.json', text).join('')).toBe('"key""states"');
    expect(marked('string.quoted.double.json', text).join('')).toBe('"text"');
    expect(marked('constant', text)).toEqual(['-1.5e3', 'true', 'null']);
    expect(marked('comment', text)).toEqual(['// note']);
  });

  it.each(['a', ' ', '{', '{{a', '{{a}}', '{{a_{{b}}', '\\n', '\\"', 'é'])(
    'is still in step after 25,000 characters of %j',
    (piece) => {
      const prompt = piece.repeat(25_000 / piece.length);

      expect(stateNames(`{"general_prompt": "${prompt}", "starting_state": "a"}`)).toEqual(['a']);
    },
  );
});
