import { SETS, VARIABLES } from './sketches';

// Plays every conversation of a sketch, with real values. It shares no code with the prover.

const VALUES = ['a', 'other'];
const MAX_JUMPS_KEPT = 1;

interface Options {
  /** Adds the moves of which the platform does not say whether they happen. */
  readonly withDoubtful?: boolean;
  /** Every call goes without what might have met the condition, and the model repeats no tool. */
  readonly onlyStructural?: boolean;
  /** The stages that the call has to pass, in order. */
  readonly along?: readonly string[];
}

/** How many stages the shortest conversation against the guarantee passes. Nothing if there is none. */
export function shortestCounterexample(sketch, guarantee, options: Options = {}) {
  const { withDoubtful, onlyStructural, along } = options;
  const { subject, conditions } = guarantee;
  const [condition] = conditions;
  const { earlier } = condition;
  const [needed] = condition.variables ?? [];
  const nodeOf = (id) => sketch.nodes.find((node) => node.id === id);
  const isInner = (id) => id.startsWith('part/');
  const isFlex = (id) => (isInner(id) ? sketch.isPartFlex : sketch.isFlex);
  const peersOf = (id) => sketch.nodes.filter((node) => isInner(node.id) === isInner(id));
  const ownTools = ({ type = 'talk', tools, tool }) =>
    ({ talk: tools, function: [tool] })[type] ?? [];
  const valueOf = (call, name) => call.values[name] ?? sketch.defaults[name];
  let isViolated = false;

  function offered({ at }) {
    const node = nodeOf(at);
    if (isFlex(at)) {
      return node.type === 'end' ? [] : peersOf(at).flatMap(ownTools);
    }
    return (node.type ?? 'talk') === 'talk' ? [...(sketch.general ?? []), ...node.tools] : [];
  }

  function goesAgainst(call) {
    const isListed = condition.stages?.some((id) => id === call.at || id === call.host);
    const isSet = call.values[needed] !== undefined || Boolean(sketch.defaults[needed]);
    return {
      'only-after': !call.hasEarlier,
      'only-in': !isListed,
      'never-in': isListed,
      needs: !isSet,
      'at-most': call.count > condition.times,
    }[condition.kind];
  }

  function happen(before, kind, name, succeeds = true) {
    const call = { ...before };
    if (subject.kind === kind && subject.name === name) {
      call.count += condition.kind === 'at-most' ? 1 : 0;
      isViolated ||= goesAgainst(call) && (!along || call.length === along.length);
      call.count = Math.min(call.count, 3);
    }
    call.hasEarlier ||= succeeds && earlier?.kind === kind && earlier.name === name;
    return call;
  }

  /** The tool fails, or succeeds with or without a value. */
  function results(call, tool, into = 'values') {
    const [failed, done] = [false, true].map((succeeds) => happen(call, 'call', tool, succeeds));
    const withValue = (value) => ({ ...done, [into]: { ...done[into], [SETS[tool]]: value } });
    return tool === 'end_call' ? [] : [failed, done, ...(SETS[tool] ? VALUES.map(withValue) : [])];
  }

  /** Where the model or a host could have met the condition, a lapse is not the file's doing. */
  const couldMeet = (tool) =>
    onlyStructural &&
    tool !== 'end_call' &&
    !(subject.kind === 'call' && subject.name === tool) &&
    ((earlier?.kind === 'call' && earlier.name === tool) || (needed && SETS[tool] === needed));
  const met = (call) => ({ ...call, isMet: true });

  function arrive(before, id, change = {}) {
    const moved = move(before, id, { hasReturned: false, outcome: undefined, ...change });
    if (!moved) {
      return [];
    }
    const call = happen(moved, 'visit', id);
    const { type, tool, waits } = nodeOf(id);
    if (type === 'sms') {
      const [failed, done] = results(call, 'send_sms');
      const isExcused = isFlex(id) && couldMeet('send_sms');
      const outcomes = [
        { ...failed, outcome: 1 },
        { ...done, outcome: 0 },
      ];
      return isExcused ? outcomes.map(met) : outcomes;
    }
    if (type === 'function' && !isFlex(id)) {
      const all = results(call, tool, waits ? 'values' : 'late');
      return couldMeet(tool) ? all.map(met) : all;
    }
    return type === 'end' && !isInner(id) ? results(call, 'end_call') : [call];
  }

  function move(call, id, change) {
    const coolDowns = Object.entries<number>(call.coolDowns)
      .map(([name, moves]) => [name, moves - 1])
      .filter(([, moves]) => moves);
    const moved = {
      ...call,
      at: id,
      length: call.length + 1,
      values: { ...call.values, ...call.late },
      late: {},
      ...change,
      coolDowns: { ...Object.fromEntries(coolDowns), ...change.coolDowns },
    };
    return !along || along[call.length] === id ? moved : undefined;
  }

  function holds(call, { terms, join }) {
    const isTrue = ([name, sign, constant]) => {
      const value = valueOf(call, name);
      const exists = value !== undefined;
      return { '==': value === constant, '!=': value !== constant, exists, not_exist: !exists }[
        sign
      ];
    };
    return join === '&&' ? terms.every(isTrue) : terms.some(isTrue);
  }

  function stateMoves(call) {
    return nodeOf(call.at).edges.flatMap(({ to, passes, isRequired }) => [
      ...(passes ? arrive(call, to, { values: { ...call.values, [passes]: 'a' } }) : []),
      ...(passes && isRequired ? [] : arrive(call, to)),
    ]);
  }

  function flowMoves(call) {
    const { at, ways } = call;
    const node = nodeOf(at);
    const way = ways.at(-1)?.global === at ? ways.at(-1) : undefined;
    const go = (to) => arrive(call, to, { ways: way ? [] : ways });
    const jumpsAmong = (nodes) =>
      nodes
        .filter(({ id, global }) => global && id !== at && !call.coolDowns[id])
        .flatMap(({ id, global }) => {
          const { host, hasReturned, outcome } = call;
          const from = { global: id, at, host, hasReturned, outcome };
          return arrive(call, id, {
            ways: global.back ? [...ways, from].slice(-MAX_JUMPS_KEPT) : [],
            host: isInner(id) ? host : undefined,
            coolDowns: global.coolDown ? { [id]: global.coolDown } : {},
          });
        });
    const escapes = () => (withDoubtful && isInner(at) ? jumpsAmong(peersOf('a')) : []);
    if (node.type === 'component' && !call.hasReturned) {
      return arrive(call, 'part/p', { host: at });
    }
    if (node.type === 'end') {
      return move(call, call.host, { host: undefined, hasReturned: true }) ?? [];
    }
    if (isFlex(at)) {
      const others = peersOf(at).filter(({ id }) => id !== at);
      return [...others.flatMap(({ id }) => go(id)), ...escapes()];
    }
    if (node.type === 'sms') {
      return go(node.outcomes[call.outcome]);
    }
    const isTalk = node.type === 'talk';
    const decided =
      (isTalk ? node.fixed : undefined) ?? node.edges.find(({ when }) => when && holds(call, when));
    if (decided) {
      return go(decided.to);
    }
    const listens = isTalk || (withDoubtful && !node.otherwise);
    const origin = { host: way?.host, hasReturned: way?.hasReturned, outcome: way?.outcome };
    return [
      ...node.edges.filter(({ when }) => !when).flatMap(({ to }) => go(to)),
      ...(node.otherwise ? go(node.otherwise) : []),
      ...(listens ? [...jumpsAmong(peersOf(at)), ...escapes()] : []),
      (way && isTalk && move(call, way.at, { ...origin, ways: ways.slice(0, -1) })) || [],
    ].flat();
  }

  function toolCalls(call) {
    const tools = offered(call);
    const isExcused = tools.some(couldMeet);
    const isCounted = onlyStructural && condition.kind === 'at-most' && condition.times > 0;
    if (isExcused) {
      return [];
    }
    // A call that is not counted still sets its variable.
    const before = isCounted ? { ...call, count: -9 } : call;
    const after = tools.flatMap((tool) => results(before, tool));
    return isCounted ? after.map((each) => ({ ...each, count: call.count })) : after;
  }

  const isSetInCall = (name) =>
    sketch.isFlow ||
    sketch.nodes.some(
      ({ tools, edges }) =>
        [...tools, ...sketch.general].some((tool) => SETS[tool] === name) ||
        edges.some(({ passes }) => passes === name),
    );
  if (onlyStructural && VARIABLES.includes(needed) && !isSetInCall(needed)) {
    return undefined;
  }
  const seen = new Set();
  const isNew = (call) => {
    const { at, host, hasReturned, outcome, count, hasEarlier, values, late, ways } = call;
    const held = VARIABLES.flatMap((name) => [values[name], late[name]]);
    const place = [
      along && call.length,
      at,
      host,
      hasReturned,
      outcome,
      ...ways.map(Object.values),
    ];
    const key = [place, count, hasEarlier, held, Object.entries(call.coolDowns).sort()].join('|');
    return !call.isMet && !seen.has(key) && seen.add(key);
  };
  const start = { length: 0, count: 0, hasEarlier: false, values: {}, coolDowns: {}, ways: [] };
  let calls = arrive(start, 'a').filter(isNew);
  for (let length = 1; calls.length > 0 || isViolated; length++) {
    for (const call of calls) {
      calls.push(...toolCalls(call).filter(isNew));
    }
    if (isViolated) {
      return length;
    }
    const going = calls.filter((call) => !offered(call).some(couldMeet));
    calls = going.flatMap(sketch.isFlow ? flowMoves : stateMoves).filter(isNew);
  }
  return undefined;
}
