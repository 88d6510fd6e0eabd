import type { Agent } from '../../model/agent';
import { TRANSITION_PREFIX } from '../../model/stages';
import { templatesOf, type Template } from '../../model/templates';
import { spanOfPart, type JsonString } from '../../syntax/json-string';
import { foldName } from '../../syntax/nearest-name';
import { overlaps, type Span } from '../../syntax/span';
import { stageOf } from '../identity';
import { occurrencesIn } from '../occurrences';
import { isId, isSameSymbol, type AgentSymbol } from '../symbol';
import { stagesCalled } from './names';
import { passagesOf } from './passages';
import { spansOf } from './words';

/** Words that read like a symbol's name, although nothing around them says that they mean it. */
export interface Lookalike {
  readonly string: JsonString;
  readonly span: Span;
}

/** Scripts that put no space between words are left out: beside them, a name is a whole word. */
const WORD_CHARACTER = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{M}\p{N}]`;

/** Each whole-word match in prose, in any letter case, that is not known to be an occurrence. */
export function lookalikesOf(agent: Agent, symbol: AgentSymbol): Lookalike[] {
  if (symbol.name.trim() === '' || isId(symbol) || isStockName(agent, symbol)) {
    return [];
  }
  const pattern = patternFor(symbol);
  const taken = takenSpans(agent, symbol);
  return proseOf(agent).flatMap((string) =>
    spansOf(pattern, string.value)
      .map((part) => ({ string, span: spanOfPart(string, part) }))
      .filter(({ span }) => !taken.get(string)?.some((other) => overlaps(span, other))),
  );
}

/** A name that nodes share, or that only repeats the node's type, is not how prose knows a node. */
function isStockName(agent: Agent, symbol: AgentSymbol): boolean {
  const type = stageOf(agent, symbol)?.type?.value;
  return (
    type !== undefined &&
    (foldName(type) === foldName(symbol.name) || stagesCalled(agent, symbol.name).length > 1)
  );
}

/** "Wrap up" matches `wrap_up`, and so does the emphasized `_wrap_up_`. */
function patternFor({ kind, name }: AgentSymbol): RegExp {
  const words = name
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/(?<=[^ _-])[ _-](?=[^ _-])/g, '[ _-]');
  const wordStart = `(?<!${WORD_CHARACTER}_{0,3})`;
  const start = kind === 'state' ? `(?:${wordStart}|(?<=${TRANSITION_PREFIX}))` : wordStart;
  return new RegExp(`${start}${words}(?!_{0,3}${WORD_CHARACTER})`, 'giu');
}

/** The symbol's own occurrences, and what the platform reads as another's name. */
function takenSpans(agent: Agent, symbol: AgentSymbol): Map<JsonString, Span[]> {
  const taken = new Map<JsonString, Span[]>();
  for (const each of occurrencesIn(agent)) {
    if (each.role !== 'mention' || isSameSymbol(each, symbol)) {
      const spans = taken.get(each.string) ?? [];
      spans.push(each.span);
      taken.set(each.string, spans);
    }
  }
  return taken;
}

function proseOf(agent: Agent): JsonString[] {
  const texts = [...passagesOf(agent), ...templatesOf(agent).filter(isWording)];
  return [...new Set(texts.map(({ string }) => string))];
}

/** The words of a request, a script or an equation are not the model's, nor the caller's. */
function isWording({ string, tool, role }: Template): boolean {
  const effect = tool?.effect;
  if (effect?.kind === 'request') {
    const { url, headers, query } = effect.request;
    return string !== url && ![...headers, ...query].some(({ value }) => value === string);
  }
  return role !== 'operand' && (effect?.kind !== 'code' || string !== effect.code);
}
