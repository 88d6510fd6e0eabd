import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { DRIVER } from './profile.mjs';
import { STEP_TIMEOUT } from './session.mjs';

/** The test process's end of the connection to the driver extension. */
export class DriverLink {
  #socket;
  #answers = new EventEmitter();
  #server = createServer((socket) => {
    this.#socket = socket;
    createInterface({ input: socket })
      .on('line', (line) => {
        const answer = JSON.parse(line);
        this.#answers.emit(answer.id, answer);
      })
      // A reload cuts the connection, and the next extension host makes a new one.
      .on('error', () => socket.destroy());
  });

  /** Adds the driver to a profile. Returns the environment in which it finds this link. */
  install(profile, onCleanUp) {
    const address = join(profile.home, 'driver.sock');
    cpSync(DRIVER, join(profile.extensions, 'test-driver'), { recursive: true });
    this.#server.listen(address);
    onCleanUp(() => this.#server.close());
    return { AGENT_JSON_DRIVER_SOCKET: address };
  }

  /** Resolves when the next extension host is up. */
  nextConnection() {
    return waitFor(this.#server, 'connection', 3 * STEP_TIMEOUT, 'The editor did not start.');
  }

  async call(action, args) {
    const id = randomUUID();
    this.#socket.write(`${JSON.stringify({ id, source: String(action), args })}\n`);
    const failure = `The editor did not finish ${action.name || action} with ${JSON.stringify(args)}`;
    const [{ result, error }] = await waitFor(this.#answers, id, STEP_TIMEOUT, failure);
    if (error) {
      throw new Error(error);
    }
    return result;
  }
}

function waitFor(emitter, event, timeout, failure) {
  return once(emitter, event, { signal: AbortSignal.timeout(timeout) }).catch((cause) => {
    throw new Error(failure, { cause });
  });
}
