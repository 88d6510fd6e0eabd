import { distinctTitle } from '../features/output/stage-words';
import type { Agent, Stage } from '../model/agent';
import { stageNamed } from '../model/stages';
import { adviceOnStateName } from '../runtime/start';
import { quote } from '../syntax/wording';
import { FileError } from './files';

export interface AgentAt {
  readonly path: string;
  readonly agent: Agent;
}

/** By its id, by its name, or as reports write it: `Name (id)`. Throws a `FileError` with advice. */
export function findStage({ path, agent }: AgentAt, name: string): Stage {
  const stage =
    stageNamed(agent, name) ?? agent.stages.find((each) => distinctTitle(agent, each) === name);
  if (stage) {
    return stage;
  }
  const isShared = agent.stages.some(({ title }) => title === name);
  const problem = isShared
    ? `${quote(name)} is ambiguous.`
    : `There is no ${agent.dialect.stageNoun} named ${quote(name)}.`;
  throw new FileError(path, `${problem} ${adviceOnStateName(agent, name)}`);
}
