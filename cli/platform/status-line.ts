import { describeProgress, type Progress } from '../../core/api/platform/two-at-once';
import { isProgressTerminal, printProblem, showStatus } from '../terminal';

const ITEMS_FOR_EACH_LOGGED_LINE = 100;

/** A count on stderr. A terminal shows it in one place, and a log gets a line now and then. */
export class StatusLine {
  #text = '';

  constructor(private readonly activity: string) {}

  show(progress: Progress): void {
    this.#text = `${this.activity}: ${describeProgress(progress)}`;
    if (isProgressTerminal) {
      showStatus(this.#text);
    } else if (progress.done % ITEMS_FOR_EACH_LOGGED_LINE === 0) {
      printProblem(this.#text);
    }
  }

  note(message: string): void {
    this.clear();
    printProblem(message);
    showStatus(this.#text);
  }

  clear(): void {
    showStatus('');
  }
}
