import type { Agent } from '../../core/model/agent';
import type { Guarantee } from '../../core/model/guarantee';
import type { RunEvent } from '../../core/runtime/log/events';
import { violationsIn } from '../../core/scenarios/watch';
import { printProblem } from '../terminal';

/** Tells of each guarantee once, when the conversation first goes against it. */
export class Watcher {
  constructor(private unbroken: readonly Guarantee[]) {}

  check(agent: Agent, events: readonly RunEvent[]): void {
    for (const { guarantee, message } of violationsIn(agent, this.unbroken, events)) {
      this.unbroken = this.unbroken.filter((each) => each !== guarantee);
      printProblem(message);
    }
  }
}
