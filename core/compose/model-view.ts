import type { Agent, Stage } from '../model/agent';
import type { VariableLookup } from '../syntax/placeholders';
import { fillFrom } from './fill';
import { nodeView } from './flows/node-view';
import { describeOffer, type Action, type Offer, type OfferedTool } from './offers';
import { promptPart, type PromptPart, type Section } from './section';
import { stateView } from './states';

export type { Action, OfferedTool, PromptPart };

/**
 * Everything that the model is given in one stage, the conversation aside. A request in a flow has
 * only those of the functions that fit its moment.
 */
export interface ModelView {
  /** The system prompt, in the pieces that `systemPrompt` joins. */
  readonly parts: readonly PromptPart[];
  readonly tools: readonly OfferedTool[];
}

/** Names and sample conversations are no templates. */
const FILLED_ROLES = new Set<PromptPart['role']>(['general', 'state', 'flex']);

/** What the model sees in a stage, or with no stage in a single-prompt agent. */
export function compose(
  agent: Agent,
  stage: Stage | undefined,
  variables?: VariableLookup,
): ModelView {
  const fill = fillFrom(variables);
  const { parts, offers } = viewOf(agent, stage);
  return {
    parts: [...promptPart('general', agent.generalPrompt), ...parts].map((part) =>
      FILLED_ROLES.has(part.role) ? { ...part, text: fill(part.text) } : part,
    ),
    tools: offers.map((offer) => describeOffer(offer, fill)),
  };
}

export function systemPrompt(view: ModelView): string {
  return view.parts.map((part) => part.text).join('\n\n');
}

export function offersIn(agent: Agent, stage: Stage | undefined): readonly Offer[] {
  return viewOf(agent, stage).offers;
}

function viewOf(agent: Agent, stage: Stage | undefined): Section {
  return stage && agent.dialect.kind === 'flow' ? nodeView(agent, stage) : stateView(agent, stage);
}
