import { printProblem } from '../terminal';

const WIDTH = 20;

/** A bar on stderr, if that is a terminal. A log gets only the notes. */
export class Progress {
  #done = 0;
  #failed = 0;

  constructor(
    private readonly total: number,
    private readonly stream = process.stderr,
  ) {
    this.#draw();
  }

  advance(hasPassed: boolean): void {
    this.set(this.#done + 1, this.#failed + (hasPassed ? 0 : 1));
  }

  set(done: number, failed: number): void {
    this.#done = done;
    this.#failed = failed;
    this.#draw();
  }

  note(message: string): void {
    this.clear();
    printProblem(message);
    this.#draw();
  }

  clear(): void {
    this.#show('');
  }

  #draw(): void {
    const filled = Math.floor((WIDTH * this.#done) / Math.max(1, this.total));
    const failed = this.#failed > 0 ? `, ${this.#failed} failed` : '';
    this.#show(`${'█'.repeat(filled).padEnd(WIDTH, '░')} ${this.#done}/${this.total}${failed}`);
  }

  #show(line: string): void {
    if (this.stream.isTTY) {
      this.stream.write(`\r${line}\u001B[K`);
    }
  }
}
