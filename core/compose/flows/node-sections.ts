import type { Agent, Exit, Stage } from '../../model/agent';
import { isFlex } from '../../model/components';
import { destinationOf, sharedToolWithKey, stageById } from '../../model/stages';
import { offerTool, type Offer } from '../offers';
import { promptPart, type PromptPart, type Section } from '../section';
import { examplePart } from './examples';
import { distinctNames, GO_BACK_NAME, jumpName, moveName } from './move-names';

// A section depends on its node's text and on the titles of the others, and on nothing else.

const AFTER_FIXED_TEXT = 'You have said the text below. Go on from there, without repeating it.';

/** What the model is told of the node that the call is in. */
export function nodeSection(agent: Agent, stage: Stage): Section {
  const { title, label, node, work, speech, prompt } = stage;
  const source = (label ?? node).span;
  const heading = `## Current Node: ${title}`;
  if (isFlex(agent, stage.component)) {
    return { parts: [{ role: 'heading', text: heading, source }], offers: ownTools(stage) };
  }
  // If the call stays after a fixed text, that text guides the model.
  const isGuide = work.kind === 'talk' && speech === 'fixed';
  return {
    parts: [
      { role: 'heading', text: isGuide ? `${heading}\n${AFTER_FIXED_TEXT}` : heading, source },
      ...(isGuide || speech === 'worded' ? promptPart('state', prompt) : []),
      ...exampleParts(agent, stage),
    ],
    offers: [...ownTools(stage), ...exitOffers(agent, stage)],
  };
}

/** What the model is told of a global node while the call is elsewhere. */
export function globalSection(agent: Agent, stage: Stage): Section | undefined {
  const { global, id } = stage;
  if (!global?.condition?.value) {
    return undefined;
  }
  const name = jumpName(agent, stage);
  const { value: description, span: source } = global.condition;
  const action = { kind: 'move', via: 'global', destination: id } as const;
  return {
    parts: global.examples.map((example) =>
      examplePart(example, example.jumps ? `Then call ${name}.` : `Do not call ${name} for this.`),
    ),
    offers: [{ name, description, scope: 'edge', source, action }],
  };
}

export function sharedToolKeys({ toolReferences }: Stage): string[] {
  return toolReferences.map(({ key }) => key.value);
}

export function sharedToolOffers(agent: Agent, stage: Stage, keys: readonly string[]): Offer[] {
  return keys.flatMap((key) => {
    const tool = sharedToolWithKey(agent, stage, key);
    return (tool && offerTool(tool, 'state')) ?? [];
  });
}

function ownTools({ work, tools }: Stage): Offer[] {
  // Of the nodes that are their own tool, only an extraction has arguments for a model to write.
  const extraction =
    work.kind === 'run' && work.tool?.effect.kind === 'extract'
      ? [offerTool(work.tool, 'state', work.toolName)]
      : [];
  const offers = [...extraction, ...tools.map((tool) => offerTool(tool, 'state'))];
  return offers.filter((offer) => offer !== undefined);
}

/** An edge that leads nowhere is not offered, and nor is one that a fixed edge always beats. */
function exitOffers(agent: Agent, { exits }: Stage): Offer[] {
  if (exits.some((exit) => isUnconditional(exit) && destinationOf(agent, exit))) {
    return [];
  }
  const distinct = distinctNames();
  return exits.flatMap((exit): Offer | [] => {
    const to = destinationOf(agent, exit);
    if (exit.when.kind !== 'model' || !(to ?? exit.goesBack)) {
      return [];
    }
    return {
      name: distinct(to ? moveName(agent, to) : GO_BACK_NAME),
      description: exit.description?.value ?? '',
      scope: 'edge',
      source: (exit.description ?? exit.node).span,
      action: { kind: 'move', via: to ? 'exit' : 'back', exit, destination: to?.id },
    };
  });
}

function isUnconditional({ when }: Exit): boolean {
  return when.kind === 'always' || when.kind === 'skip';
}

function exampleParts(agent: Agent, { dialogues, examples }: Stage): PromptPart[] {
  return [
    ...dialogues.map((dialogue) => examplePart(dialogue)),
    ...examples.map((example) => {
      const to = stageById(agent, example.to);
      return examplePart(example, to ? `Then move to ${to.title}.` : 'Then stay in this node.');
    }),
  ];
}
