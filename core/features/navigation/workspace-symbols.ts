import type { Agent, Stage } from '../../model/agent';
import type { SymbolKind } from '../../symbols/occurrences';
import { fileOrigins } from '../../symbols/variables/origins';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';

export interface Definition {
  readonly kind: SymbolKind;
  readonly name: string;
  /** The name of the state that holds a tool. */
  readonly container: string | undefined;
  readonly span: Span;
}

/** The states, the tools, and each variable where it is first defined. */
export function symbolsOf(agent: Agent): Definition[] {
  return [
    ...agent.stages.flatMap((stage) => symbolFor('state', stage.label)),
    ...agent.generalTools.flatMap((tool) => symbolFor('tool', tool.name)),
    ...agent.stages.flatMap((stage) =>
      stage.tools.flatMap((tool) => symbolFor('tool', tool.name, stage)),
    ),
    ...[...fileOrigins(agent).values()].flatMap(([first]) => symbolFor('variable', first?.name)),
  ];
}

/** Whether the name has the query's characters in order, in any case. The client does the ranking. */
export function matchesQuery(name: string, query: string): boolean {
  const lowered = name.toLowerCase();
  let from = 0;
  for (const character of query.toLowerCase().replace(/\s/g, '')) {
    from = lowered.indexOf(character, from) + 1;
    if (from === 0) {
      return false;
    }
  }
  return true;
}

function symbolFor(kind: SymbolKind, name: JsonString | undefined, owner?: Stage): Definition[] {
  // Editors refuse a symbol with a blank name.
  return name?.value.trim()
    ? [{ kind, name: name.value, container: owner?.label?.value, span: contentSpan(name) }]
    : [];
}
