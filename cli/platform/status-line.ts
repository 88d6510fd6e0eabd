import { describeProgress, type Progress } from '../../core/api/platform/two-at-once';
import { isProgressTerminal, printProblem, printToStderr } from '../terminal';

const ITEMS_FOR_EACH_LOGGED_LINE = 100;

/** A count on stderr. A terminal shows it in one place, and a log gets a line now and then. */
export class StatusLine {
  #text = '';

  constructor(private readonly activity: string) {}

  show(progress: Progress): void {
    this.#text = `${this.activity}: ${describeProgress(progress)}`;
    if (isProgressTerminal) {
      draw(this.#text);
    } else if (progress.done % ITEMS_FOR_EACH_LOGGED_LINE === 0) {
      printProblem(this.#text);
    }
  }

  note(message: string): void {
    this.clear();
    printProblem(message);
    draw(this.#text);
  }

  clear(): void {
    draw('');
  }
}

function draw(text: string): void {
  if (isProgressTerminal) {
    printToStderr(`\r${text}\u001B[K`);
  }
}
