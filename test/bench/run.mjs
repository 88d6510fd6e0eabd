import { cpus } from 'node:os';
import { drawing } from './graph.mjs';
import { bothServers, endurance, requests, startUp, typing } from './measures.mjs';
import { OURS } from './servers.mjs';

const SIZES = [10, 100, 1000];

/** `npm run bench -- typing start` runs only those parts. */
const PARTS = {
  async typing() {
    const memory = [];
    table(
      'Keystroke in a prompt to all findings',
      'States',
      'Ours, ms',
      'Peer, ms',
      'Ratio',
      'Target',
      '',
    );
    for (const states of SIZES) {
      const { times, megabytes } = await typing(bothServers({ states }), roundsFor(states));
      row(String(states), ...times, ...against(states < 100 ? 1 : 0.5, times));
      memory.push([String(states), ...megabytes, ...against(1.3, megabytes)]);
    }
    table(
      'Memory after typing, tokenizer loaded',
      'States',
      'Ours, MB',
      'Peer, MB',
      'Ratio',
      'Target',
      '',
    );
    memory.forEach((cells) => row(...cells));
  },

  async describing() {
    table(
      "Keystroke in an edge's description to all findings",
      'States',
      'Ours, ms',
      'Peer, ms',
      'Ratio',
    );
    for (const states of SIZES) {
      const { times } = await typing(
        bothServers({ states, inDescription: true }),
        roundsFor(states),
      );
      row(String(states), ...times, ratio(times));
    }
  },

  async start() {
    const targets = { 10: 1.1, 1000: 1 };
    const columns = [
      'Ours, ms',
      'Peer, ms',
      'Ratio',
      'Target',
      '',
      'Ours to all findings, ms',
      'Ratio',
    ];
    table('Start to first findings', 'States', ...columns);
    for (const states of SIZES) {
      const contenders = [...bothServers(), [OURS, { refreshes: false }]];
      const [ours, peer, whole] = await startUp(states, contenders, 9);
      row(
        String(states),
        ours,
        peer,
        ...against(targets[states], [ours, peer]),
        whole,
        ratio([whole, peer]),
      );
    }
  },

  async requests() {
    table('Requests at 100 states', 'Request', 'ms', 'Target', '');
    for (const [name, time] of await requests(100, 31)) {
      row(name, time, '16', verdict(time < 16));
    }
  },

  async growth() {
    table(
      'Keystroke to all findings, with ten times as much',
      'Of',
      'Before, ms',
      'After, ms',
      'Ratio',
      'Target',
      '',
    );
    const steps = [
      ['States (100 to 1,000)', { states: 100 }, { states: 1000 }],
      ['Edges (3 to 30 in each of 200 states)', { states: 200 }, { states: 200, routes: 29 }],
      ['Findings (500 to 5,000)', { states: 100, faults: 5 }, { states: 100, faults: 50 }],
    ];
    for (const [name, ...shapes] of steps) {
      const { times } = await typing(
        shapes.map((shape) => [OURS, shape]),
        31,
      );
      row(name, ...times, ...against(12, times.toReversed()));
    }
  },

  graph() {
    table('The graph as SVG, from a cold start', 'States', 'ms');
    for (const states of [15, 100, 150]) {
      row(String(states), drawing(states));
    }
  },

  async endurance() {
    const { overEdits, overFiles } = await endurance(100);
    const list = (megabytes) => megabytes.map(Math.round).join(', ');
    table('Memory over time, at 100 states', 'After', 'MB');
    row('Each 1,000 of 5,000 edits', list(overEdits));
    row('Each 50 of 200 files opened and closed', list(overFiles));
  },
};

function table(title, ...columns) {
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map((_, index) => (index === 0 ? ':--' : '--:')));
}

function row(...cells) {
  const written = (cell) => (typeof cell === 'number' ? cell.toFixed(cell < 20 ? 1 : 0) : cell);
  console.log(`| ${cells.map(written).join(' | ')} |`);
}

function roundsFor(states) {
  return states < 1000 ? 101 : 31;
}

/** The cells for a ratio, its target and whether that is met. */
function against(target, [first, second]) {
  const cells = target ? [`${target}x`, verdict(first / second <= target)] : ['', ''];
  return [ratio([first, second]), ...cells];
}

function verdict(isMet) {
  return isMet ? 'met' : '**missed**';
}

function ratio([first, second]) {
  return `${(first / second).toFixed(2)}x`;
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  await PARTS[name]();
}
