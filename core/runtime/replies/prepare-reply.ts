import { compose, systemPrompt, type ModelView } from '../../compose/model-view';
import type { Agent } from '../../model/agent';
import { stageById } from '../../model/stages';
import { isVariableName, type VariableLookup } from '../../syntax/placeholders';
import type { Briefing } from '../log/events';
import type { ModelRequest } from './model-port';
import type { Run } from '../log/run';
import { abandonCalls } from '../log/settle-calls';
import { variableLookup } from '../variables/variables';

/** What the model is asked next, and what its answer is read against. */
export interface PreparedReply {
  readonly agent: Agent;
  readonly view: ModelView;
  readonly lookup: VariableLookup;
  readonly briefing: Briefing;
  readonly request: ModelRequest;
  /** The variables that the request holds as `{{name}}`. */
  readonly unfilled: readonly string[];
}

export function prepareReply(agent: Agent, run: Run, now: number): PreparedReply {
  const lookup = variableLookup(agent, run, now);
  const unset = new Set<string>();
  const view = compose(agent, stageById(agent, run.state), (name) => {
    const value = lookup(name);
    if (value === undefined) {
      unset.add(name);
    }
    return value;
  });
  const briefing = {
    system: systemPrompt(view),
    tools: view.tools.map(({ functionName, description, parameters }) => ({
      name: functionName,
      description,
      parameters,
    })),
    temperature: agent.temperature,
  };
  const request = { ...briefing, messages: abandonCalls(run).messages };
  return { agent, view, lookup, briefing, request, unfilled: [...unset].filter(isVariableName) };
}
