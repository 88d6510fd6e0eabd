import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { toolsIn } from '../../../../core/model/stages';
import { childrenOf } from '../../../../core/syntax/json-node';
import { Lines } from '../../../../core/syntax/lines';
import { anyAgentText } from '../../../support/agents';
import { findingsIn } from '../../../support/findings';
import { converted } from './sources';

/** Each of these becomes a word or a number that occurs nowhere else. */
const [WORD, NUMBER] = [fc.constant('WORD'), fc.constant(7777)];

const some = (required, optional) =>
  fc.record(
    { ...required, ...optional, made_up: fc.oneof(WORD, fc.constant({ inner: ['WORD'] })) },
    { requiredKeys: Object.keys(required), noNullPrototype: true },
  );
const fixed = (value) => fc.constant(value);

const value = some(
  { type: fc.constantFrom('string', 'number', 'integer', 'boolean', 'array', 'object') },
  {
    description: WORD,
    enum: fixed(['WORD', 'WORD']),
    const: fc.constantFrom('WORD', '{{WORD}}'),
    examples: fixed(['WORD']),
    minimum: NUMBER,
  },
);
const parameters = some(
  { type: fixed('object'), properties: fc.dictionary(fc.constantFrom('day', 'size'), value) },
  { required: fixed(['WORD']), description: WORD },
);
const tool = fc.oneof(
  some(
    { type: fixed('custom'), name: WORD, url: fixed('https://example.com/WORD') },
    { tool_id: fc.constantFrom('WORD', 'twice'), timeout_ms: NUMBER, parameters },
  ),
  some({ type: fixed('end_call'), name: WORD }, { description: WORD }),
);
const tools = fc.array(tool, { maxLength: 2 });
const stateOf = (name, next) => {
  const edge = some({ destination_state_name: fixed(next), description: WORD }, { parameters });
  return some(
    { name: fixed(name) },
    { state_prompt: WORD, tools, edges: fc.array(edge, { maxLength: 1 }) },
  );
};
const llm = some(
  { general_prompt: WORD },
  {
    llm_id: WORD,
    version: NUMBER,
    model: WORD,
    s2s_model: WORD,
    model_config: fixed({ type: 'cascading', primary: { model: 'WORD' } }),
    begin_message: WORD,
    start_speaker: fc.constantFrom('agent', 'user'),
    begin_after_user_silence_ms: NUMBER,
    default_dynamic_variables: fixed({ shop: 'WORD' }),
    knowledge_base_ids: fixed(['WORD']),
    mcps: fixed([{ name: 'WORD', url: 'https://example.com/WORD' }]),
    webhook_url: fixed('https://example.com/WORD'),
    general_tools: tools,
    starting_state: fc.constantFrom('one', 'two'),
    states: fc.tuple(stateOf('one', 'two'), stateOf('two', 'one')),
  },
);
const settings = {
  agent_id: WORD,
  voice_id: WORD,
  webhook_url: fixed('https://example.com/WORD'),
  response_engine: fixed({ type: 'retell-llm', llm_id: 'WORD' }),
};
const exported = some({ retellLlmData: llm }, settings);
const richText = fc
  .oneof(llm, exported, some({ agent: exported }, {}), some({ llm }, settings))
  .map((source) => {
    let count = 1000;
    return JSON.stringify(source, null, 2)
      .replaceAll('WORD', () => `word${count++}`)
      .replaceAll('7777', () => `${count++}1`);
  });

async function assumeConvertible(text) {
  const findings = await findingsIn(text);
  fc.pre(readAgentFile(text).agent?.dialect.id === 'retell');
  fc.pre(findings.every(({ severity }) => severity !== 'error'));
  return findings;
}

/** The lines of each value that is not in the flow, each with those of the keys that lead to it. */
function linesOfLost(node, flow, lines, way = []) {
  const lineOf = ({ span }) => lines.placeOf(span.start).line;
  if (node.kind === 'object') {
    return node.properties.flatMap(({ key, value }) => {
      // The type of an edge's parameters is always "object", and says nothing.
      const isFrame = key.value === 'type' && value.value === 'object';
      return isFrame ? [] : linesOfLost(value, flow, lines, [...way, lineOf(key)]);
    });
  }
  if (node.kind === 'array') {
    return childrenOf(node).flatMap((item) => linesOfLost(item, flow, lines, way));
  }
  const isMarked = /\d{4}/.test(String(node.value));
  return !isMarked || flow.includes(String(node.value)) ? [] : [[...way, lineOf(node)]];
}

test('each value of the source is in the flow, or the report names its key', async () => {
  await fc.assert(
    fc.asyncProperty(richText, async (text) => {
      await assumeConvertible(text);
      const { flow, differences } = await converted(text);
      const named = differences
        .filter(({ kind }) => ['left-out', 'old-id', 'speech-model'].includes(kind))
        .flatMap(({ places }) => places.map(({ line }) => line));
      const lost = linesOfLost(readAgentFile(text).tree.root, flow, new Lines(text));
      const unnamed = lost.filter((way) => !way.some((line) => named.includes(line)));
      expect(unnamed.map((way) => text.split('\n')[way.at(-1) - 1])).toEqual([]);
    }),
  );
});

test.each([
  ['with many settings', richText],
  ['with mistakes', anyAgentText],
])('the flow of an agent %s has its tools, and no new kind of fault', async (_, anyText) => {
  await fc.assert(
    fc.asyncProperty(anyText, async (text) => {
      const old = await assumeConvertible(text);
      const { flow } = await converted(text);
      expect((await converted(text)).flow).toBe(flow);

      const [before, after] = [text, flow].map((each) => readAgentFile(each).agent);
      const allowed = new Set(['dead-end', ...old.map(({ rule }) => rule)]);
      if (before.stages.length === 0) {
        // A single prompt that sends the model to a state is as wrong, but is not checked for it.
        allowed.add('unknown-state-mention');
      }
      if (!before.listsGeneralTools) {
        // It may have had tools that its file does not show, and the report says so.
        allowed.add('unavailable-tool');
      }
      const fresh = (await findingsIn(flow)).filter(
        ({ rule, severity }) =>
          severity === 'error' || (severity === 'warning' && !allowed.has(rule)),
      );
      expect(fresh.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);

      const namesIn = (agent, stage) => toolsIn(agent, stage).map(({ name }) => name.value);
      for (const state of before.stages) {
        const node = after.stages.find(({ id }) => id === state.id);
        expect(namesIn(after, node).sort()).toEqual(namesIn(before, state).sort());
      }
      const places = after.stages.map(({ position }) => `${position.x} ${position.y}`);
      expect(new Set(places).size).toBe(after.stages.length);
    }),
  );
});
