import type { Agent, Stage } from '../../model/agent';
import type { Dialect } from '../../model/dialect';
import { stageNamed } from '../../model/stages';

/** What the platforms call the parts of an agent. A capital marks the form for a title. */
export interface StageWords {
  readonly stage: string;
  readonly Stage: string;
  readonly exit: string;
  readonly Exit: string;
  readonly anExit: string;
  readonly start: string;
  readonly Start: string;
  readonly GeneralPrompt: string;
}

export const STAGE_WORDS: Readonly<Record<Dialect['kind'], StageWords>> = {
  states: {
    stage: 'state',
    Stage: 'State',
    exit: 'transition',
    Exit: 'Transition',
    anExit: 'a transition',
    start: 'starting state',
    Start: 'Starting State',
    GeneralPrompt: 'General prompt',
  },
  flow: {
    stage: 'node',
    Stage: 'Node',
    exit: 'edge',
    Exit: 'Edge',
    anExit: 'an edge',
    start: 'start node',
    Start: 'Start Node',
    GeneralPrompt: 'Global prompt',
  },
};

export function wordsOf({ dialect }: Agent): StageWords {
  return STAGE_WORDS[dialect.kind];
}

/** Its title, and its id too where another node has the same name. */
export function distinctTitle(agent: Agent, stage: Stage): string {
  const { title, id } = stage;
  return title === id || stageNamed(agent, title) === stage ? title : `${title} (${id})`;
}
