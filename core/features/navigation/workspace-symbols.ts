import type { Agent } from '../../model/agent';
import { ownTools } from '../../model/stages';
import { componentHolding } from '../../symbols/identity';
import type { SymbolKind } from '../../symbols/occurrences';
import { fileOrigins } from '../../symbols/variables/origins';
import { contentSpan, type JsonString } from '../../syntax/json-string';
import type { Span } from '../../syntax/span';
import { titleStringOf } from './outline';

export interface Definition {
  readonly kind: SymbolKind | 'component';
  readonly name: string;
  /** The name of the stage or the component that holds it. */
  readonly container: string | undefined;
  readonly span: Span;
}

/** The stages, the tools, the components, and each variable where it is first defined. */
export function symbolsOf(agent: Agent): Definition[] {
  return [
    ...agent.stages.flatMap((stage) =>
      symbolFor('state', titleStringOf(stage), stage.component?.label),
    ),
    ...agent.components.flatMap(({ label }) => symbolFor('component', label)),
    ...ownTools(agent, undefined).flatMap((tool) =>
      symbolFor('tool', tool.name, componentHolding(agent, tool)?.label),
    ),
    ...agent.stages.flatMap((stage) =>
      stage.tools.flatMap((tool) => symbolFor('tool', tool.name, titleStringOf(stage))),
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

function symbolFor(
  kind: Definition['kind'],
  name: JsonString | undefined,
  owner?: JsonString,
): Definition[] {
  // Editors refuse a symbol with a blank name.
  return name?.value.trim()
    ? [{ kind, name: name.value, container: owner?.value, span: contentSpan(name) }]
    : [];
}
