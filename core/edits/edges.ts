import { KEYS } from '../dialects/keys';
import type { Agent, Exit, Stage } from '../model/agent';
import { transitionName } from '../model/stages';
import { isAbsentOrNull, propertiesOf, valueAt, type JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { emptySpanAt } from '../syntax/span';
import {
  append,
  appendAt,
  BLOCKED,
  removeAt,
  replacePart,
  replaceString,
  replaceValue,
  setProperty,
  Verbatim,
  type Change,
} from './change';
import { fingerprintOf } from './fingerprint';
import { toolNamesTakenIn } from './new-names';

export function addEdge(stage: Stage, destination: string, description = ''): readonly Change[] {
  const edge = { [KEYS.destination]: destination, [KEYS.description]: description };
  return appendAt(stage.node, KEYS.edges, edge);
}

/** Tells whether a new edge from the state to a destination would break no rule. */
export function destinationTest(agent: Agent, stage: Stage): (destination: string) => boolean {
  const taken = new Set(toolNamesTakenIn(agent, stage));
  return (destination) =>
    destination !== '' && destination !== stage.id && !taken.has(transitionName(destination));
}

export function removeEdge(stage: Stage, exit: Exit): readonly Change[] {
  return removeAt(stage.node, KEYS.edges, exit.node);
}

/** One edge gets all that both say. Blocked where they disagree, as on a parameter's type. */
export function mergeEdges(stage: Stage, kept: Exit, dropped: Exit): readonly Change[] {
  return [...mergeInto(kept.node, dropped.node), ...removeEdge(stage, dropped)];
}

function mergeInto(target: JsonNode, source: JsonNode, key?: string): readonly Change[] {
  if (isAbsentOrNull(source) || fingerprintOf(target) === fingerprintOf(source)) {
    return [];
  }
  if (isAbsentOrNull(target)) {
    return replaceValue(target, new Verbatim(source));
  }
  if (target.kind === 'object' && source.kind === 'object') {
    return propertiesOf(source).flatMap(({ key: { value: name }, value }) => {
      if (!value) {
        return [];
      }
      const existing = valueAt(target, name);
      return existing
        ? mergeInto(existing, value, name)
        : setProperty(target, name, new Verbatim(value));
    });
  }
  if (target.kind === 'array' && source.kind === 'array') {
    const present = new Set(target.items.map(fingerprintOf));
    return source.items
      .filter((item) => !present.has(fingerprintOf(item)))
      .flatMap((item) => append(target, item.kind === 'string' ? item.value : new Verbatim(item)));
  }
  if (target.kind === 'string' && source.kind === 'string' && key === KEYS.description) {
    return joinDescriptions(target, source.value.trim());
  }
  return BLOCKED;
}

function joinDescriptions(target: JsonString, other: string): readonly Change[] {
  const own = target.value.trimEnd();
  if (other === '' || other === own) {
    return [];
  }
  if (own === '') {
    return replaceString(target, other);
  }
  const stop = /[.!?。]$/.test(own) ? '' : '.';
  return replacePart(target, emptySpanAt(own.length), `${stop} Or: ${other}`);
}
