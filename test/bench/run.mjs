import { cpus } from 'node:os';
import { seededAgent, seededFlow } from './agents.mjs';
import { calls } from './calls.mjs';
import { drawing } from './graph.mjs';
import {
  allHints,
  editorRound,
  endurance,
  growth,
  requests,
  startUp,
  typing,
} from './measures.mjs';
import { mean, median, sum } from './samples.mjs';
import { printTable, ratio, target } from './tables.mjs';
import { placesIn } from './typist.mjs';

/** By the number of stages, the most that we may take of the peer's time or memory. */
const TARGETS = {
  10: { typing: 0.6, start: 1.5, memory: 1.3 },
  100: { typing: 0.33, start: 1.3, memory: 1.2 },
  1000: { typing: 0.2, start: 1.3, memory: 1.2 },
};
const FRAME_MS = 16;
const MOST_GROWTH = 12;

const AGENTS = [
  { name: '10 states', stages: 10, write: () => seededAgent({ states: 10 }) },
  { name: '100 states', stages: 100, write: () => seededAgent({ states: 100 }) },
  { name: '1,000 states', stages: 1000, write: () => seededAgent({ states: 1000 }) },
  { name: 'Flow, 100 nodes', stages: 100, write: () => seededFlow({ nodes: 100 }) },
];

/** `npm run bench -- typing start` runs only those parts. */
const PARTS = {
  async typing() {
    const rows = [];
    const memory = [];
    for (const { name, stages, write } of AGENTS) {
      const text = write();
      const places = placesIn(stages);
      const inProse = [places.first, places.middle, places.description];
      const { peer, ours, megabytes } = await typing(text, inProse, { readsMemory: true });
      const renaming = await typing(text, [places.name]);
      const row = (place, times, peerTimes) => [
        name,
        place,
        ...comparison([mean(times), mean(peerTimes)], TARGETS[stages].typing),
        ratio(median(times), median(peerTimes)),
      ];
      rows.push(
        row('First prompt', ours[0], peer),
        row('Middle prompt', ours[1], peer),
        row('Description', ours[2], peer),
        row('Name', renaming.ours[0], renaming.peer),
      );
      memory.push([name, ...comparison(megabytes, TARGETS[stages].memory)]);
    }
    const columns = ['Agent', 'Typing in', ...comparing('ms'), 'Ratio of medians'];
    await printTable('Keystroke to all findings', columns, rows, 2);
    await printTable('Memory while typing', ['Agent', ...comparing('MB')], memory);
  },

  async start() {
    const rows = [];
    for (const { name, stages, write } of AGENTS) {
      rows.push([name, ...comparison(await startUp(write()), TARGETS[stages].start)]);
    }
    await printTable('Start to all findings', ['Agent', ...comparing('ms')], rows);
  },

  async editor() {
    const agents = AGENTS.filter(({ stages }) => stages === 100);
    const rounds = [];
    for (const { stages, write } of agents) {
      rounds.push(await editorRound(write(), placesIn(stages).first));
    }
    const totals = rounds.map((round) => sum([...round.values()].map(mean)));
    const rowOf = (ask) => [ask, ...rounds.map((round) => mean(round.get(ask)))];
    await printTable(
      'All that the editor asks after a keystroke',
      ['Request', ...agents.map(({ name }) => `${name}, ms`)],
      [
        ...[...rounds[0].keys()].map(rowOf),
        ['Together', ...totals],
        ['Target', ...totals.map((total) => target(total, FRAME_MS, ' ms'))],
      ],
    );
  },

  async requests() {
    const times = await requests(100);
    const rows = times.map(([name, time]) => [name, time, target(time, FRAME_MS, ' ms')]);
    await printTable('Other requests', ['At 100 states', 'ms', 'Target'], rows);
  },

  async growth() {
    const findings = ({ type }) => type();
    const steps = [
      ['Edges: 3 to 30 in each of 200 states', findings, { states: 200 }, { routes: 29 }],
      ['Findings: 500 to 5,000', findings, { states: 100, faults: 5 }, { faults: 50 }],
      [
        'General tools and states: 50 to 500 of each',
        allHints,
        { states: 50, generalTools: 50 },
        { states: 500, generalTools: 500 },
      ],
    ];
    const rows = [];
    for (const [name, action, shape, change] of steps) {
      const [before, after] = await growth([shape, { ...shape, ...change }], action);
      rows.push([name, before, after, ratio(after, before), target(after / before, MOST_GROWTH)]);
    }
    const columns = ['Ten times the', 'Before, ms', 'After, ms', 'Ratio', 'Target'];
    await printTable('Growth', columns, rows);
  },

  async endurance() {
    const { overEdits, overFiles } = await endurance(100);
    const list = (megabytes) => megabytes.map(Math.round).join(', ');
    const rows = [
      ['Each 400 of 2,000 keystrokes', list(overEdits)],
      ['Each 10 of 50 files opened and closed', list(overFiles)],
    ];
    await printTable('Memory over time', ['After', 'MB'], rows);
  },

  async graph() {
    const rows = [15, 100, 150].map((states) => [`${states} states`, drawing(states)]);
    await printTable('The graph', ['Agent', 'ms'], rows);
  },

  calls,
};

function comparing(unit) {
  return [`Ours, ${unit}`, `Peer, ${unit}`, 'Ratio', 'Target'];
}

function comparison([ours, peer], most) {
  return [ours, peer, ratio(ours, peer), target(ours / peer, most)];
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  await PARTS[name]();
}
