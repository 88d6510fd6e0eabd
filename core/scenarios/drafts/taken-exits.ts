import type { Agent, Exit, ExitId, Stage } from '../../model/agent';
import { destinationOf, stageNamed } from '../../model/stages';
import { takenExits } from '../../runtime/log/source';
import { runOf } from '../../runtime/log/step';
import type { Recording } from '../../testfiles/recording';
import type { Scenario } from '../../testfiles/test-file';
import type { AgentMocks } from '../mocks';
import { countsAsCoverage } from '../result';
import { runScenario } from '../run-scenario';

export interface ExistingTest {
  readonly scenario: Scenario;
  readonly recording: Recording | undefined;
  readonly agentMocks?: AgentMocks;
}

/** The exits that a test or a draft takes already. */
export class TakenExits {
  readonly #ids = new Map<Stage, Set<ExitId>>();

  constructor(private readonly agent: Agent) {}

  add({ from, exit }: { readonly from: Stage; readonly exit?: Exit }): void {
    if (exit) {
      this.#ids.set(from, (this.#ids.get(from) ?? new Set<ExitId>()).add(exit.id));
    }
  }

  /** A scenario that has yet to be recorded is taken at its word, so that no draft is made twice. */
  async addTests(tests: readonly ExistingTest[]): Promise<void> {
    const { agent } = this;
    const promises: Scenario[] = [];
    for (const { scenario, recording, agentMocks } of tests) {
      const result = await runScenario(scenario, { agent, mode: 'replay', recording, agentMocks });
      if (countsAsCoverage(result)) {
        const exits = takenExits(agent, runOf(result.events));
        exits.forEach(({ stage, exit }) => this.add({ from: stage, exit }));
      } else if (!recording && !result.needsNoModel) {
        promises.push(scenario);
      }
    }
    promises.forEach((scenario) => this.#addPromise(scenario));
  }

  /** An exit that leads nowhere is never open, and nor is a state's second edge to one state. */
  isOpen(stage: Stage, exit: Exit): boolean {
    const hasEnd = exit.goesBack || destinationOf(this.agent, exit) !== undefined;
    const isRepeat = this.agent.dialect.kind === 'states' && exit.id !== (exit.to as string);
    return hasEnd && !isRepeat && !this.#ids.get(stage)?.has(exit.id);
  }

  openIn(stage: Stage): Exit[] {
    return stage.exits.filter((exit) => this.isOpen(stage, exit));
  }

  /** A route names stages only. Of several exits with its ends, it gets the first that is open. */
  #addPromise({ expect }: Scenario): void {
    const route = (expect.path?.states ?? expect.visits).map(({ value }) =>
      stageNamed(this.agent, value),
    );
    route.forEach((from, index) => {
      // A component's own stages come between the one that runs it and the next.
      const isNext = (stage: Stage | undefined, place: number): boolean =>
        place > index && stage?.component === from?.component;
      const to = route.find(isNext);
      if (from && to) {
        const leadsThere = (exit: Exit): boolean =>
          exit.goesBack ? to === route[index - 1] : exit.to === to.id;
        this.add({ from, exit: this.openIn(from).find(leadsThere) });
      }
    });
  }
}
