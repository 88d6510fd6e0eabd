import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAgentFile } from '../../../../core/dialects/agent-file';
import { describeRoute, routeWithout } from '../../../../core/symbols/variables/routes';
import { standingAt } from '../../../../core/symbols/variables/standing';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { agentOf, lookUp, state, to, variableFindings } from './agents';

const NAMES = ['x', 'y'];
const USES = NAMES.map((name) => `{{${name}}}`).join(' ');

const passed = fc
  .tuple(...NAMES.map((name) => fc.constantFrom([], [], [name], [`${name}?`])))
  .map((names) => names.flat());

const graphs = fc.integer({ min: 1, max: 6 }).chain((size) => {
  const edge = fc.record({ target: fc.nat(size - 1), names: passed });
  const node = fc.record({
    edges: fc.uniqueArray(edge, { selector: ({ target }) => target, maxLength: 4 }),
    stored: fc.constantFrom([], [], [], [], [], ['x'], ['y']),
  });
  return fc.array(node, { minLength: size, maxLength: size });
});

/** The padding spreads the variables over several leaves of a set. */
function textOfGraph(graph, padding = 0) {
  const pad = (index) => Array.from({ length: padding }, (_, each) => `pad_${index}_${each}`);
  const states = graph.map(({ edges, stored }, index) =>
    state(
      `s${index}`,
      USES,
      edges.map(({ target, names }) => to(`s${target}`, ...names)),
      [lookUp(...pad(index), ...stored)],
    ),
  );
  return JSON.stringify(agentOf(states));
}

/**
 * Walks every route, carrying 0 (unset), 1 (optional) or 2 (certain). A route ends where it would
 * come to a state that it has already been in with the same value, since nothing new can follow.
 */
function standingsByBruteForce(graph, name) {
  const arrivals = graph.map(() => new Set());
  const walk = (index, carried, been) => {
    const value = graph[index].stored.includes(name) ? 2 : carried;
    const step = `${index}:${value}`;
    if (been.includes(step)) {
      return;
    }
    arrivals[index].add(value);
    for (const { target, names } of graph[index].edges) {
      const given = [`${name}?`, name].findIndex((each) => names.includes(each)) + 1;
      walk(target, Math.max(value, given), [...been, step]);
    }
  };
  walk(0, 0, []);
  return arrivals.map((values) => {
    if (values.size === 0) {
      return 'unreachable';
    }
    if (values.has(0)) {
      return values.size > 1 ? 'sometimes' : 'never';
    }
    return values.has(1) ? 'optional' : 'always';
  });
}

describe('on any graph', () => {
  test('standings agree with a walk along every route', () => {
    const agrees = (graph, padding, name) => {
      const { agent } = readAgentFile(textOfGraph(graph, padding));
      const standings = agent.stages.map((each) => standingAt(agent, name, each, undefined));
      expect(standings).toEqual(standingsByBruteForce(graph, name));
    };
    fc.assert(fc.property(graphs, fc.constantFrom(0, 31, 45), fc.constantFrom(...NAMES), agrees), {
      numRuns: 1000,
    });
  }, 60_000);

  test('the named route exists, repeats no state and lacks the variable', () => {
    const isTrue = (graph) => {
      const { agent } = readAgentFile(textOfGraph(graph));
      standingsByBruteForce(graph, 'x').forEach((standing, index) => {
        const route = routeWithout(agent, 'x', agent.stages[index]);
        expect(route !== undefined).toBe(standing === 'sometimes' || standing === 'never');
        if (!route) {
          return;
        }
        const path = describeRoute(route)
          .split(' → ')
          .map((name) => Number(name.slice(1)));
        expect([path[0], path.at(-1), new Set(path).size]).toEqual([0, index, path.length]);
        const edges = path
          .slice(1)
          .map((next, at) => graph[path[at]].edges.find(({ target }) => target === next));
        const set = [
          ...path.flatMap((at) => graph[at].stored),
          ...edges.flatMap(({ names }) => names),
        ];
        expect(set.filter((name) => name.startsWith('x'))).toEqual([]);
      });
    };
    fc.assert(fc.property(graphs, isTrue), { numRuns: 1000 });
  }, 60_000);

  test('each fix does what it is for', async () => {
    const mends = async (graph) => {
      const text = textOfGraph(graph);
      const before = readAgentFile(text).agent;
      for (const { rule, at, span, fixes } of await variableFindings(text)) {
        const index = before.stages.findIndex(({ node }) => node.span.end > span.start);
        for (const { title, edits } of rule === 'undeclared-variable' ? [] : (fixes?.() ?? [])) {
          const { agent } = readAgentFile(applyEdits(text, edits));
          const wanted = title.startsWith('Pass') ? ['always', 'optional'] : ['always'];
          expect(wanted).toContain(standingAt(agent, at, agent.stages[index], undefined));
        }
      }
    };
    await fc.assert(fc.asyncProperty(graphs, mends), { numRuns: 200 });
  }, 60_000);
});

describe('at scale', () => {
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const read = (states) => readAgentFile(JSON.stringify(agentOf(states))).agent;

  test('a chain of 10,000 states with a variable on each edge', () => {
    const agent = read(
      many(10_000, (index) => state(`s${index}`, '', [to(`s${index + 1}`, `v${index}`)])),
    );
    const standings = (name) =>
      [0, 5000, 5001, 9999].map((index) => standingAt(agent, name, agent.stages[index], undefined));
    expect(standings('v0')).toEqual(['never', 'always', 'always', 'always']);
    expect(standings('v5000')).toEqual(['never', 'never', 'always', 'always']);
  }, 60_000);

  test('100 states that all lead to each other', () => {
    const agent = read(
      many(100, (from) =>
        state(
          `s${from}`,
          '',
          many(100, (next) => to(`s${next}`, `v${from}_${next}`, `into${next}`)),
        ),
      ),
    );
    const last = agent.stages[99];
    expect(standingAt(agent, 'into99', last, undefined)).toBe('always');
    expect(standingAt(agent, 'v0_99', last, undefined)).toBe('sometimes');
    expect(describeRoute(routeWithout(agent, 'v0_99', last))).toBe('s0 → s1 → s99');
  }, 60_000);
});
