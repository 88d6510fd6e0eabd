import type { Agent, Stage } from '../../model/agent';
import { componentEnteredBy, isFlex, startOfComponent } from '../../model/components';
import { toolOfNode } from '../../model/node-tool';
import { stageById } from '../../model/stages';
import { fillPlaceholders } from '../../syntax/placeholders';
import { quote } from '../../syntax/wording';
import type { DecidedEvent, NodeMove, Task } from '../log/events';
import type { Run } from '../log/run';
import { variableLookup } from '../variables/variables';
import { failedTests, fixedMove, route, tryEquations, type Place } from './exits';
import { callWithoutArguments, hangUp, offerOfNode } from './node-call';

/** A state has no task: its model always gets the whole view. */
export type Step = DecidedEvent | { readonly type: 'ask'; readonly task?: Task };

/** What happens next in the agent's turn: what the file decides, or what a model is to be asked. */
export function nextStep(agent: Agent, run: Run, now: number): Step {
  const place = placeOf(agent, run, now);
  if (!place) {
    return { type: 'ask' };
  }
  const { stage } = place;
  if (isFlex(agent, stage.component)) {
    return (actsInFlex(stage) ? arrive(place) : undefined) ?? talkFreely(place);
  }
  return stage.work.kind === 'talk' ? talk(place) : (arrive(place) ?? leave(place));
}

/** Nothing outside a flow. */
export function placeOf(agent: Agent, run: Run, now: number): Place | undefined {
  const stage = agent.dialect.kind === 'flow' ? stageById(agent, run.state) : undefined;
  return stage && { agent, stage, run, lookup: variableLookup(agent, run, now) };
}

/** A speaking node is left only after the caller's turn, unless it has a skip edge. */
function talk(place: Place): Step {
  const { caller, owesLine } = place.run.visit;
  const skip = fixedMove(place, 'skip');
  const routing = caller === 'waiting' && !skip ? route(place) : undefined;
  if (routing === 'choose') {
    // One request does for both, unless what follows a refusal to move is the file's to decide.
    return ask(fixedMove(place, 'else') || owesFixedText(place) ? 'choose' : 'turn');
  }
  if (routing) {
    return moved(routing);
  }
  if (owesLine) {
    return speak(place);
  }
  if (skip) {
    return moved(skip);
  }
  const { tests, move } = tryEquations(place);
  return { type: 'stayed', isStuck: false, tests: caller && !move ? tests : [] };
}

function talkFreely(place: Place): Step {
  if (!place.run.visit.owesLine) {
    return { type: 'stayed', isStuck: false, tests: [] };
  }
  return place.stage.work.kind === 'talk' && owesFixedText(place) ? speak(place) : ask('turn');
}

/** In flex mode the model calls the flow's tools itself, and weighs a branch's conditions. */
function actsInFlex({ work }: Stage): boolean {
  return work.kind === 'run'
    ? work.tool !== undefined
    : work.kind === 'end' || work.kind === 'enter';
}

/** What a silent node says and does before its exits are tried. */
function arrive(place: Place): Step | undefined {
  const { stage, run } = place;
  if (run.visit.outcome) {
    return undefined;
  }
  if (stage.speech !== 'none' && stage.prompt?.value.trim() && !run.visit.hasSpoken) {
    return speak(place);
  }
  switch (stage.work.kind) {
    case 'run':
      return runTool(place);
    case 'enter':
      return enter(place);
    case 'end':
      return end(place);
    case 'unknown':
      return passed(`A node of type ${quote(stage.type?.value ?? '')} cannot be run here.`);
    case 'branch':
    case 'talk':
      return undefined;
  }
}

function leave(place: Place): Step {
  const routing = route(place);
  if (routing === undefined) {
    return { type: 'stayed', isStuck: true, tests: failedTests(place) };
  }
  return routing === 'choose' ? ask('choose') : moved(routing);
}

function speak(place: Place): Step {
  const { stage, lookup } = place;
  return owesFixedText(place)
    ? { type: 'agent-said', text: fillPlaceholders(stage.prompt?.value ?? '', lookup) }
    : ask('speak');
}

function owesFixedText({ stage, run }: Place): boolean {
  return stage.speech === 'fixed' && !run.visit.hasSpoken;
}

function runTool(place: Place): Step {
  const tool = toolOfNode(place.agent, place.stage);
  if (!tool) {
    return passed('This node names no tool.');
  }
  return offerOfNode(tool)
    ? ask('arguments')
    : { type: 'node-called', call: callWithoutArguments(place, tool) };
}

function enter({ agent, stage }: Place): Step {
  const component = componentEnteredBy(agent, stage);
  const start = component && startOfComponent(agent, component);
  if (!start) {
    return passed(
      `This node's component ${component ? 'has no start node' : 'is not in the file'}.`,
    );
  }
  return moved({ to: start.id, via: 'enter', why: { cause: 'component', tests: [] } });
}

function end(place: Place): Step {
  const { agent, stage, run } = place;
  const entersHere = (each: Stage | undefined): boolean =>
    each !== undefined && componentEnteredBy(agent, each) === stage.component;
  // A call that was started inside a component returns to the first node that uses it.
  const host =
    stage.component && [stageById(agent, run.trail.host), ...agent.stages].find(entersHere);
  return host
    ? moved({ to: host.id, via: 'leave', why: { cause: 'component', tests: [] } })
    : { type: 'node-called', call: hangUp(place) };
}

function ask(task: Task): Step {
  return { type: 'ask', task };
}

function moved(move: NodeMove): Step {
  return { type: 'moved', ...move };
}

function passed(reason: string): Step {
  return { type: 'node-passed', reason };
}
