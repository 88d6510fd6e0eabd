import type { Agent, Stage } from '../../model/agent';
import { TRANSITION_PREFIX } from '../../model/stages';
import { cachedPer } from '../../syntax/cached';

export const GO_BACK_NAME = 'go_back';

export function moveName(agent: Agent, to: Stage): string {
  return TRANSITION_PREFIX + wordFor(agent, to);
}

/** An edge may lead to a global node too, under another condition. */
export function jumpName(agent: Agent, to: Stage): string {
  return `jump_to_${wordFor(agent, to)}`;
}

/** Gives each name as it is, or with a number if it has given that one before. */
export function distinctNames(): (name: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    let name = wanted;
    for (let number = 2; taken.has(name); number++) {
      name = `${wanted}_${number}`;
    }
    taken.add(name);
    return name;
  };
}

/** A title tells a model more than `node-1747143198488`. */
function wordFor(agent: Agent, stage: Stage): string {
  return wordsOf(agent).get(stage) ?? '';
}

const wordsOf = cachedPer(({ stages }: Agent) => {
  const distinct = distinctNames();
  const wordIn = (title: string) => title.match(/[\p{L}\p{N}_-]+/gu)?.join('_') ?? 'node';
  return new Map(stages.map((stage) => [stage, distinct(wordIn(stage.title))]));
});
