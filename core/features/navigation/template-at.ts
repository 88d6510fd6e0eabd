import type { Agent } from '../../model/agent';
import { templatesOf, type Template } from '../../model/templates';
import type { Place } from '../../symbols/variables/standing';
import { contentSpan } from '../../syntax/json-string';
import { touches } from '../../syntax/span';

/** The template between whose quotes the cursor is. */
export function templateAt(agent: Agent, offset: number): Template | undefined {
  return templatesOf(agent).find(
    ({ string }) => touches(string.span, offset) && touches(contentSpan(string), offset),
  );
}

export function placeOf({ role, stage }: Template): Place {
  return stage ?? (role === 'opening' ? 'opening' : 'general');
}
