import type { Agent, Exit, Stage } from '../../model/agent';
import { formulaOf } from '../../model/equation';
import { destinationOf, toolRunBy } from '../../model/stages';
import { functionNameFor } from '../function-name';
import { offerTool, type Offer } from '../offers';
import type { Section } from '../section';
import { examplePart } from './examples';
import { moveName } from './move-names';

const FIXED_CONDITIONS = {
  always: 'Once the caller has answered',
  skip: 'Once you have spoken',
  else: 'Otherwise',
  success: 'If it succeeds',
  failure: 'If it fails',
};

/** One node as a passage of the single prompt of flex mode. The wording is our guess. */
export function flexSection(agent: Agent, stage: Stage): Section {
  const { id, title, node, global, exits, tools, dialogues } = stage;
  const lines = [
    `## Node: ${title}`,
    ...(global?.condition ? [`Come here whenever: ${global.condition.value}`] : []),
    ...instructionOf(stage),
    ...taskOf(agent, stage),
    ...exits.flatMap((exit) => lineOf(agent, exit)),
  ];
  const move: Offer = {
    name: moveName(agent, stage),
    description: `Go on to the node "${title}".`,
    scope: 'edge',
    source: (stage.label ?? node).span,
    action: { kind: 'move', via: 'free', destination: id },
  };
  return {
    parts: [
      { role: 'flex', text: lines.join('\n'), source: node.span },
      ...dialogues.map((dialogue) => examplePart(dialogue)),
    ],
    offers: [...tools.flatMap((tool) => offerTool(tool, 'state') ?? []), move],
  };
}

function instructionOf({ speech, prompt }: Stage): string[] {
  if (speech === 'none' || !prompt?.value) {
    return [];
  }
  return [speech === 'fixed' ? `Say exactly: ${prompt.value}` : prompt.value];
}

/** The runtime does not run a function node's tool here, so the model must be told to. */
export function taskOf(agent: Agent, stage: Stage): string[] {
  const name = toolRunBy(agent, stage)?.name?.value;
  return name ? [`Call ${functionNameFor(name)}.`] : [];
}

function lineOf(agent: Agent, exit: Exit): string[] {
  const next = exit.goesBack ? 'the node that you came from' : destinationOf(agent, exit)?.title;
  return next === undefined ? [] : [`- ${conditionOf(exit)} -> ${next}`];
}

function conditionOf({ when, description }: Exit): string {
  switch (when.kind) {
    case 'model':
      return description?.value ?? '';
    case 'equation':
      return `If ${formulaOf(when.terms, when.join)}`;
    default:
      return FIXED_CONDITIONS[when.kind];
  }
}
