import { seededAgent } from './agents.mjs';
import { OURS, PEER, start } from './servers.mjs';

const TYPED = 'please keep it short ';
const WARM_UP = 10;
const MEMORY_READINGS = 21;

/** Medians of the time from spawning a server to its first findings, for each `[server, client]`. */
export async function startUp(states, contenders, rounds) {
  const text = seededAgent({ states });
  return mediansOf(rounds, contenders, async ([kind, client]) => {
    const startedAt = performance.now();
    const server = await start(kind, client);
    await (await server.open(text)).findings();
    const elapsed = performance.now() - startedAt;
    await server.stop();
    return elapsed;
  });
}

/** Types into the middle of each `[server, shape]` in turn, and waits for all findings each time. */
export async function typing(contenders, rounds) {
  const sessions = [];
  for (const [kind, shape] of contenders) {
    sessions.push(await session(kind, shape));
  }
  await mediansOf(WARM_UP, sessions, (each) => each.type());
  const times = await mediansOf(rounds, sessions, (each) => timed(each.type));
  // One reading depends on how long ago the last collection was.
  const megabytes = await mediansOf(MEMORY_READINGS, sessions, async ({ server, type }) => {
    await type();
    return server.megabytes();
  });
  await Promise.all(sessions.map(({ server }) => server.stop()));
  return { times, megabytes };
}

/** The median time of each request, asked right after an edit has been checked. */
export async function requests(states, rounds) {
  const { server, document, type } = await session(OURS, { states });
  const middle = Math.floor(states / 2);
  const variable = document.after(`{{answer_${middle}`);
  const destination = document.after(`"destination_state_name": "step_${middle}`);
  const braces = { line: variable.line, character: variable.character - `answer_${middle}`.length };
  const screen = {
    start: { line: variable.line - 30, character: 0 },
    end: { line: variable.line + 30, character: 0 },
  };
  const asks = [
    ['Definition', 'definition', { position: destination }],
    ['Hover on a state', 'hover', { position: destination }],
    ['Hover on a variable', 'hover', { position: variable }],
    ['Variable completion', 'completion', { position: braces }],
    ['Visible hints', 'inlayHint', { range: screen }],
  ];
  const times = await mediansOf(rounds, asks, async ([name, method, params]) => {
    await type();
    return timed(async () => {
      const answer = await document.request(method, params);
      if (!answer || (answer.items ?? answer).length === 0) {
        throw new Error(`${name} gave nothing.`);
      }
    });
  });
  await server.stop();
  return asks.map(([name], index) => [name, times[index]]);
}

/** Memory after each thousand edits, and after each round of opening and closing other files. */
export async function endurance(states) {
  const { server, document, type } = await session(OURS, { states });
  const overEdits = [];
  for (let edits = 1; edits <= 5000; edits++) {
    await type();
    if (edits % 1000 === 0) {
      overEdits.push(server.megabytes());
    }
  }
  await document.close();
  const overFiles = [];
  for (let files = 1; files <= 200; files++) {
    const other = await server.open(
      seededAgent({ states: states + (files % 7) }),
      `other-${files}`,
    );
    await other.findings();
    await other.close();
    if (files % 50 === 0) {
      overFiles.push(server.megabytes());
    }
  }
  await server.stop();
  return { overEdits, overFiles };
}

export function bothServers(argument) {
  return [OURS, PEER].map((kind) => [kind, argument]);
}

async function session(kind, shape) {
  // A client that cannot be told to pull again always gets every finding at once.
  const server = await start(kind, { refreshes: false });
  const document = await server.open(seededAgent(shape));
  await document.findings();
  const middle = Math.floor(shape.states / 2);
  const origin = document.after(
    shape.inDescription ? `what step ${middle} needs.` : `{{answer_${middle}}}.`,
  );
  const at = (column) => ({ line: origin.line, character: origin.character + column });
  let typed = 0;

  // The phrase is typed and then deleted, so that the file does not grow.
  async function type() {
    const isFull = typed === TYPED.length;
    await (isFull
      ? document.edit(origin, at(typed), '')
      : document.edit(at(typed), at(typed), TYPED[typed]));
    typed = isFull ? 0 : typed + 1;
    await document.findings();
  }
  return { server, document, type };
}

async function timed(action) {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}

/** The subjects take turns, so that a busy moment of the machine hits them alike. */
async function mediansOf(rounds, subjects, measure) {
  const samples = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries()) {
      samples[index].push(await measure(subject));
    }
  }
  return samples.map((each) => each.sort((first, second) => first - second)[each.length >> 1]);
}
