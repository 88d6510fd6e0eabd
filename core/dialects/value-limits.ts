import type { Agent, Stage } from '../model/agent';
import type { Dialect } from '../model/dialect';
import { ownTools } from '../model/stages';
import { numberAt, objectAt, propertyOf, stringAt, type JsonObject } from '../syntax/json-node';
import type { Span } from '../syntax/span';
import { formatCount, quoteList } from '../syntax/wording';
import { KEYS } from './keys';
import { RETELL } from './retell';

export interface BrokenLimit {
  readonly key: string;
  readonly span: Span;
  /** Words that follow "takes". */
  readonly allowed: string;
}

interface Limit {
  readonly key: string;
  readonly allowed: string;
  readonly isBrokenBy: (holder: JsonObject) => boolean;
}

// Sources: retell-sdk 5.66.1 and Retell's OpenAPI file; for descriptions, two users' reports.
export const MAX_TIMEOUT_MS = 600_000;
export const MAX_RETRIES = 5;
const OF_AGENT = [between(RETELL.keys.temperature, 0, 1), oneOf('start_speaker', 'agent', 'user')];
const OF_MODEL_CONFIG = [between('temperature', 0, 1)];
const OF_EVERY_TOOL = [noLongerThan(KEYS.description, 1024)];
const BY_TOOL_TYPE = new Map([
  [
    'custom',
    [
      between('timeout_ms', 1000, MAX_TIMEOUT_MS),
      between('max_retry', 0, MAX_RETRIES),
      oneOf('method', 'GET', 'POST', 'PUT', 'PATCH', 'DELETE'),
    ],
  ],
  ['code', [between('timeout_ms', 5000, 60_000)]],
]);

/** Dialgem documents limits only for its general functions, which an agent's file does not hold. */
export function hasKnownLimits(dialect: Dialect): boolean {
  return dialect.id === RETELL.id;
}

/** Values of the right type that lie outside what Retell is known to take. */
export function brokenLimits(agent: Agent, stage: Stage | undefined): BrokenLimit[] {
  const inTools = ownTools(agent, stage).flatMap(({ node, type = '' }) =>
    brokenIn(node, [...OF_EVERY_TOOL, ...(BY_TOOL_TYPE.get(type) ?? [])]),
  );
  if (stage) {
    return inTools;
  }
  const modelConfig = objectAt(agent.node, 'model_config');
  const inModelConfig = modelConfig ? brokenIn(modelConfig, OF_MODEL_CONFIG) : [];
  return [...brokenIn(agent.node, OF_AGENT), ...inModelConfig, ...inTools];
}

function brokenIn(holder: JsonObject, limits: readonly Limit[]): BrokenLimit[] {
  return limits
    .filter((limit) => limit.isBrokenBy(holder))
    .flatMap(({ key, allowed }) => {
      const property = propertyOf(holder, key);
      // A whole description would be too much to underline.
      const culprit = key === KEYS.description ? property?.key : property?.value;
      return culprit ? { key, allowed, span: culprit.span } : [];
    });
}

function between(key: string, least: number, most: number): Limit {
  return {
    key,
    allowed: `a number from ${formatCount(least)} to ${formatCount(most)}`,
    isBrokenBy(holder) {
      const value = numberAt(holder, key) ?? least;
      return value < least || value > most;
    },
  };
}

function oneOf(key: string, ...choices: string[]): Limit {
  return {
    key,
    allowed: `only ${quoteList(choices)}`,
    isBrokenBy(holder) {
      const value = stringAt(holder, key)?.value;
      return value !== undefined && !choices.includes(value);
    },
  };
}

function noLongerThan(key: string, most: number): Limit {
  return {
    key,
    allowed: `at most ${formatCount(most)} characters`,
    isBrokenBy: (holder) => (stringAt(holder, key)?.value.length ?? 0) > most,
  };
}
