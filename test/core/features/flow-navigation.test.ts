import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../core/dialects/agent-file';
import { idHints } from '../../../core/features/navigation/id-hints';
import { lensRows } from '../../../core/features/navigation/lens-rows';
import { definitionsAt, relatedOccurrences } from '../../../core/features/navigation/navigation';
import { outlineOf } from '../../../core/features/navigation/outline';
import { semanticTokens } from '../../../core/features/navigation/semantic-tokens';
import { symbolsOf } from '../../../core/features/navigation/workspace-symbols';
import { mentionsIn, promptIn } from '../../../core/symbols/mentions/passages';
import { bakery, bakeryAt } from '../../support/bakery-flow';
import { edgeTo, flowOf, talk } from '../../support/flow-builder';
import { textAt, textOf, withCursor } from '../../support/marked';

const agentOf = (flow) => readAgentFile(textOf(flow)).agent;

/** Each place as the key on its line, and what is written there. */
function places(find, source) {
  const { agent, offset, text } = withCursor(source);
  return find(agent, offset).map(({ span }) => {
    const key = /"(\w+)":/.exec(text.slice(text.lastIndexOf('\n', span.start), span.start))?.[1];
    return [key, textAt(text, span)].filter(Boolean).join(' ');
  });
}

describe('references', () => {
  test.each([
    [
      '"id": "node-$02"',
      ['destination_node_id node-2', 'destination_node_id node-2', 'id node-2', 'name Take Order'],
    ],
    ['"start_node_id": "node-$02"', ['start_node_id node-2', 'id node-2', 'name Locate']],
    [
      '"Check $0Shelf"',
      ['destination_node_id node-3', 'id node-3', 'name Check Shelf', 'right Check Shelf'],
    ],
    [
      '"tool-$01"',
      [
        'tool_id tool-1',
        'name check_stock',
        'name check_stock',
        'tool_id tool-1',
        'text check_stock',
        'tool-1',
      ],
    ],
    ['"part-$01"', ['component_id part-1', 'conversation_flow_component_id part-1']],
    ['"in_$0stock"', ['in_stock', 'left in_stock']],
    [
      '"loaf_$0size"',
      ['content loaf_size', 'name loaf_size', 'left loaf_size', 'code loaf_size', 'text loaf_size'],
    ],
  ])('from %s', (marked, expected) => {
    expect(places(relatedOccurrences, bakeryAt(marked))).toEqual(expected);
  });

  test('an id leads to the id, and a mention to the name', () => {
    expect(places(definitionsAt, bakeryAt('"node-$06"'))).toEqual(['id node-6']);
    expect(places(definitionsAt, bakery('Go to the $0Billing node.'))).toEqual(['name Billing']);
  });
});

describe('mentions', () => {
  const mentionsOf = (flow) => {
    const agent = agentOf(flow);
    return mentionsIn(promptIn(agent, agent.stages[0])).map(
      ({ kind, name, isDoubtful }) => `${kind} ${name}${isDoubtful ? '?' : ''}`,
    );
  };

  test.each([
    ['Go to the Billing node.', ['state Billing']],
    ['Then go to Take Order.', ['state Take Order']],
    ['Transition to Billing.', ['state Billing']],
    ['If they are done -> [End Call]', ['state End Call']],
    ['`Billing` comes later.', ['state Billing']],
    ['Go to `node-6`.', ['node-id node-6']],
    ['Call check_stock.', ['tool check_stock']],
    ['Transfer to Billing.', ['state Billing?']],
    ['Go to the take order node.', ['state Take Order?']],
    ['Go to the Conversation node.', ['state Conversation?', 'state Conversation?']],
  ])('%j has %j', (prompt, expected) => {
    expect(mentionsOf(bakery(prompt))).toEqual(expected);
  });

  test.each([
    'Keep the conversation short. Conversation is key.',
    'Return to the conversation. Go back to the Conversation.',
    '## Conversation Flow',
    '[Conversation]\n**Conversation**\n"Conversation"',
    'Say "End Call" or [Price].',
    'Go to Billing questions next.',
    'Decide the next step. Price step by step.',
  ])('%j has none', (prompt) => {
    expect(mentionsOf(bakery(prompt))).toEqual([]);
  });

  test('a name that a node shares with a tool means the tool, unless the words say node', () => {
    const flow = bakery('After check_stock, go to the check_stock node.');
    flow.nodes[2].name = 'check_stock';
    expect(mentionsOf(flow)).toEqual(['tool check_stock', 'state check_stock']);
  });
});

test('colours go to sure mentions and bare operands, and to nothing that is said as written', () => {
  const flow = bakery('Go to the Billing node. Transfer to Billing.');
  const tokens = semanticTokens(agentOf(flow));
  expect(tokens.map(({ kind, span }) => `${kind} ${textAt(textOf(flow), span)}`)).toEqual([
    'state Billing',
    'variable in_stock',
    'state Check Shelf',
    'tool check_stock',
  ]);
});

describe('hints', () => {
  const hintsIn = (flow, pick = (agent) => agent.node.span) => {
    const [agent, text] = [agentOf(flow), textOf(flow)];
    return idHints(agent, pick(agent)).map(
      ({ offset, label }) => `${/"[^"]*"$/.exec(text.slice(0, offset))} ${label}`,
    );
  };

  test('name what each visible reference leads to, within its own component', () => {
    const within = (index) => hintsIn(bakery(), ({ stages }) => stages[index].node.span);
    expect(within(2)).toEqual(['"tool-1" check_stock', '"node-4" Decide']);
    expect(within(6)).toEqual(['"part-1" Delivery', '"node-9" End Call']);
    expect(hintsIn(bakery(), ({ components }) => components[0].node.span)).toEqual([
      '"node-2" Locate',
      '"tool-1" find_street',
    ]);
  });

  test('skip ids that say as much or lead nowhere, and stay on one line', () => {
    const flow = flowOf([
      talk('take_order', { name: 'Take order', edges: [edgeTo('gone', 'A'), edgeTo('b', 'B')] }),
      talk('b', { name: 'Two\nlines' }),
    ]);
    expect(hintsIn(flow)).toEqual(['"b" Two lines']);
  });
});

test('the outline speaks in names', () => {
  const lines = (items, indent = '') =>
    items.flatMap(({ name, detail, children }) => [
      `${indent}${name} | ${detail}`,
      ...lines(children, `${indent}  `),
    ]);
  expect(lines(outlineOf(agentOf(bakery()))).join('\n')).toMatchInlineSnapshot(`
    "check_stock | custom
    Conversation | conversation · start node
      → Take Order | They want bread.
      → Billing | They pay.
    Take Order | extract_dynamic_variables
      → Check Shelf | Else
    Check Shelf | function
      → Decide | Else
    Decide | branch
      → Price | {{loaf_size}} == "large" and {{in_stock}} exists
      → Billing | {{previous_node}} == "Check Shelf"
      → Conversation | Else
    Price | code
      → Deliver | Else
    Billing | subagent
      → End Call | Paid.
    Deliver | component
      → End Call | Else
    Conversation | conversation · global
      → (not connected) | Later.
    End Call | end
    Delivery | component
      find_street | custom
      Locate | function · start node
        → done | Else
      done | end"
  `);
});

test('workspace symbols are the names, with the component that holds them', () => {
  const symbols = symbolsOf(agentOf(bakery())).map(({ kind, name, container }) =>
    [kind, container, name].filter(Boolean).join(' '),
  );
  expect(symbols.slice(8)).toEqual([
    'state End Call',
    'state Delivery Locate',
    'state Delivery done',
    'component Delivery',
    'tool check_stock',
    'tool Delivery find_street',
    'variable loaf_size',
    'variable in_stock',
  ]);
});

test('a lens offers a prompt only where there is one, and no chat inside a component', () => {
  const rows = lensRows(agentOf(bakery()));
  const targets = (isWanted) => rows.filter(isWanted).map(({ target }) => target);
  expect(targets((row) => row.hasPrompt)).toEqual([null, 'node-1', 'node-6', 'node-8']);
  expect(targets((row) => !row.canStartChat)).toEqual([null, 'part-1/node-2', 'part-1/done']);
});
