import type { Config } from '../../config/config';
import type { Agent } from '../../model/agent';
import { withStageNames, type Guarantee } from '../../model/guarantee';
import { stageNamed } from '../../model/stages';
import { toolsByTestName } from '../../testfiles/agent-names';
import { breachOf, type BreachFinding } from './findings';

interface Versions {
  readonly before: Agent;
  readonly after: Agent;
  /** Gives the id that a stage of the old version has in the new one. */
  readonly newName: (id: string) => string;
}

/** The guarantees that a change breaks, and those that it mends. They are as they stand today. */
export function breachChanges(
  { before, after, newName }: Versions,
  guarantees: readonly Guarantee[],
  config: Config,
): { added: BreachFinding[]; removed: BreachFinding[] } {
  const oldName = (name: string): string => {
    const id = stageNamed(after, name)?.id;
    return before.stages.find((stage) => newName(stage.id) === id)?.id ?? name;
  };
  const pairs = guarantees.map((guarantee) => {
    const old = withStageNames(guarantee, oldName);
    return {
      was: hasNames(before, old) ? breachOf(before, old, config) : undefined,
      is: breachOf(after, guarantee, config),
    };
  });
  return {
    added: pairs.flatMap(({ was, is }) => (is && !was ? is : [])),
    removed: pairs.flatMap(({ was, is }) => (was && !is ? was : [])),
  };
}

/** A guarantee that names what came with the change says nothing of the time before. */
function hasNames(agent: Agent, { conditions }: Guarantee): boolean {
  return conditions.every((condition) => {
    if (condition.kind === 'only-in') {
      return condition.stages.every((name) => stageNamed(agent, name));
    }
    if (condition.kind !== 'only-after') {
      return true;
    }
    const { kind, name } = condition.earlier;
    return kind === 'visit' ? stageNamed(agent, name) : toolsByTestName(agent).has(name);
  });
}
