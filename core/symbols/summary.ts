import { STUB_PROMPT } from '../dialects/flows/read-exits';
import type { Template } from '../model/templates';
import { endsCall } from '../model/tool';
import { cachedByContent } from '../syntax/cached';
import type { JsonNode } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { originOf } from '../syntax/moved';
import { tellsOfOutboundCall } from './outbound';
import { slipsIn } from './variables/brace-slips';
import { haveSameGuard } from './variables/guards';
import { backTickedIn, bracesIn } from './variables/uses';

// A stage's summary is all that the rest of the agent can know of it: its keys and values, with
// each piece of prose cut down to the variables that it reads. It holds no offset.

export interface Rewording {
  readonly before: JsonString;
  readonly after: JsonString;
}

/** The strings that were written anew between two trees, or nothing if they differ in any other way. */
export function rewordingsBetween(before: JsonNode, after: JsonNode): Rewording[] | undefined {
  const rewordings: Rewording[] = [];
  return isSameButForStrings(before, after, rewordings) ? rewordings : undefined;
}

/** The variables that only one of the two texts reads. */
export function namesBroughtOrTaken({ before, after }: Rewording): string[] {
  const [old, current] = [new Set(namesIn(before)), new Set(namesIn(after))];
  return [...old, ...current].filter((name) => !old.has(name) || !current.has(name));
}

/** Whether two pieces of prose tell the graph's rules the same. */
export function hasSameSummary({ before, after }: Rewording): boolean {
  return summaryOf(before) === summaryOf(after) && guardAlike(before, after);
}

/** Guards are slow to read, so they are compared only once all else is the same. */
function guardAlike(before: JsonString, after: JsonString): boolean {
  return areAlike(bracesIn(before).placeholders, bracesIn(after).placeholders, (old, { span }) =>
    haveSameGuard({ string: before, span: old.span }, { string: after, span }),
  );
}

/** Equations are logic. Tools that end the call are compared between stages, by all but their descriptions. */
export function isProse({ string, role, tool }: Template): boolean {
  if (role === 'operand') {
    return false;
  }
  return !tool || !endsCall(tool) || string === tool.description;
}

function namesIn(string: JsonString): string[] {
  return bracesIn(string).placeholders.map(({ name }) => name);
}

const summaryOf = cachedByContent((string: JsonString): string => {
  // With the sign before it, since `${NAME}` is no slip.
  const slips = slipsIn(string).map(({ kind, span, needsKnownName }) => [
    kind,
    needsKnownName,
    string.value[span.start - 1] === '$',
    string.value.slice(span.start, span.end),
  ]);
  const isStub = string.value.trim() === STUB_PROMPT;
  const isOutbound = tellsOfOutboundCall(string);
  return JSON.stringify([namesIn(string), isStub, isOutbound, slips, backTickedIn(string)]);
});

function isSameButForStrings(
  before: JsonNode | undefined,
  after: JsonNode | undefined,
  rewordings: Rewording[],
): boolean {
  if (!before || !after || originOf(before) === originOf(after)) {
    return !before === !after;
  }
  if (before.kind === 'string' && after.kind === 'string') {
    rewordings.push({ before, after });
    return true;
  }
  if (before.kind === 'array' && after.kind === 'array') {
    return areAlike(before.items, after.items, (old, item) =>
      isSameButForStrings(old, item, rewordings),
    );
  }
  if (before.kind === 'object' && after.kind === 'object') {
    return areAlike(
      before.properties,
      after.properties,
      (old, { key, value }) =>
        old.key.value === key.value && isSameButForStrings(old.value, value, rewordings),
    );
  }
  return (
    before.kind === 'literal' &&
    after.kind === 'literal' &&
    before.value === after.value &&
    before.longInteger === after.longInteger
  );
}

function areAlike<Item>(
  before: readonly Item[],
  after: readonly Item[],
  isAlike: (old: Item, item: Item) => boolean,
): boolean {
  return (
    before.length === after.length &&
    after.every((item, index) => {
      const old = before[index];
      return old !== undefined && isAlike(old, item);
    })
  );
}
