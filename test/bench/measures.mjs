import { seededAgent } from './agents.mjs';
import { inTurns, mean, median, timed } from './samples.mjs';
import { OURS, PEER, start } from './servers.mjs';
import { placesIn, seatTypist } from './typist.mjs';

const STARTS = 21;
const MEMORY_READINGS = 11;
const REQUESTS = 21;

/** Our median time from spawning the server to all findings, and the peer's. */
export async function startUp(text) {
  const samples = await inTurns(STARTS, [OURS, PEER], async (kind) => {
    const startedAt = performance.now();
    const server = await start(kind);
    await (await server.open(text)).findings();
    const elapsed = performance.now() - startedAt;
    await server.stop();
    return elapsed;
  });
  return samples.map(median);
}

/**
 * The time of every keystroke at each place, in a new server for each. The peer reads the whole
 * file again wherever the edit is, so it types at the first place only.
 */
export async function typing(text, places, { readsMemory = false } = {}) {
  const typists = [await seatTypist(PEER, text, places[0])];
  for (const place of places) {
    typists.push(await seatTypist(OURS, text, place));
  }
  const [peer, ...ours] = await inTurns(places[0].keys.length, typists, ({ type }) => timed(type));
  const megabytes = readsMemory ? await memoryOf(typists[1], typists[0]) : undefined;
  await stopAll(typists);
  return { peer, ours, megabytes };
}

async function memoryOf(ours, peer) {
  // An editor asks for this, which loads the tokenizer even if no rule needed it.
  await ours.document.largestView();
  // One reading depends on how long ago the last collection was.
  const readings = await inTurns(MEMORY_READINGS, [ours, peer], async ({ server, type }) => {
    await type();
    return server.megabytes();
  });
  return readings.map(median);
}

/** By name, the time of each request that an editor sends after each keystroke. */
export async function editorRound(text, place) {
  const { server, document, screen, type } = await seatTypist(OURS, text, place);
  const isVisible = ({ range: { start } }) =>
    screen.start.line <= start.line && start.line <= screen.end.line;
  const asks = {
    Findings: type,
    'Semantic tokens': async () => filled((await document.request('semanticTokens/full')).data),
    'Lenses, the visible ones resolved': async () => {
      const visible = filled((await document.request('codeLens')).filter(isVisible));
      await Promise.all(visible.filter(({ command }) => !command).map(document.resolveLens));
    },
    'Visible hints': async () => filled(await document.request('inlayHint', { range: screen })),
    'Status bar': async () => filled(await document.largestView()),
  };
  // An editor asks for these when it opens the file, too.
  for (const ask of Object.values(asks).filter((each) => each !== type)) {
    await ask();
  }
  const samples = await inTurns(place.keys.length, Object.values(asks), timed);
  await server.stop();
  return new Map(Object.keys(asks).map((name, index) => [name, samples[index]]));
}

/** The mean time of each request that a person makes, right after an edit has been checked. */
export async function requests(states) {
  const text = seededAgent({ states });
  const { server, document, type } = await seatTypist(OURS, text, placesIn(states).first);
  const middle = Math.floor(states / 2);
  const variable = document.after(`{{answer_${middle}`);
  const destination = document.after(`"destination_state_name": "step_${middle}`);
  const braces = { line: variable.line, character: variable.character - `answer_${middle}`.length };
  const asks = [
    ['Definition', 'definition', destination],
    ['Hover on a state', 'hover', destination],
    ['Hover on a variable', 'hover', variable],
    ['Variable completion', 'completion', braces],
  ];
  const samples = await inTurns(REQUESTS, asks, async ([, method, position]) => {
    await type();
    return timed(async () => filled(await document.request(method, { position })));
  });
  await server.stop();
  return asks.map(([name], index) => [name, mean(samples[index])]);
}

/** For each shape of agent, the mean time of `action` with a typist in its middle prompt. */
export async function growth(shapes, action) {
  const typists = [];
  for (const shape of shapes) {
    typists.push(await seatTypist(OURS, seededAgent(shape), placesIn(shape.states).middle));
  }
  const samples = await inTurns(REQUESTS, typists, (typist) => timed(() => action(typist)));
  await stopAll(typists);
  return samples.map(mean);
}

/** A keystroke, up to the token hints of the whole file. */
export async function allHints({ document, press }) {
  const range = { start: { line: 0, character: 0 }, end: { line: 2 ** 30, character: 0 } };
  await press();
  filled(await document.request('inlayHint', { range }));
}

/** Memory after each 400 edits, and after each ten files that were opened and closed. */
export async function endurance(states) {
  const text = seededAgent({ states });
  const { server, document, type } = await seatTypist(OURS, text, placesIn(states).middle);
  const overEdits = [];
  for (let edits = 1; edits <= 2000; edits++) {
    await type();
    if (edits % 400 === 0) {
      overEdits.push(server.megabytes());
    }
  }
  await document.close();
  const overFiles = [];
  for (let files = 1; files <= 50; files++) {
    const other = await server.open(
      seededAgent({ states: states + (files % 7) }),
      `other-${files}`,
    );
    await other.findings();
    await other.close();
    if (files % 10 === 0) {
      overFiles.push(server.megabytes());
    }
  }
  await server.stop();
  return { overEdits, overFiles };
}

/** An empty answer is fast, and must not be timed as one that did the work. */
function filled(answer) {
  if (!answer || (answer.items ?? answer).length === 0) {
    throw new Error('A request gave nothing.');
  }
  return answer;
}

function stopAll(typists) {
  return Promise.all(typists.map(({ server }) => server.stop()));
}
