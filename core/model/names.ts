import { quote } from '../syntax/wording';
import type { Dialect } from './dialect';

/** Why the platform would refuse this as the name of a state or a tool, if it would. */
export function whyInvalidName(
  dialect: Dialect,
  kind: 'state' | 'tool',
  name: string,
): string | undefined {
  if (name === '') {
    return `A ${kind} needs a name, and this one is empty.`;
  }
  if (dialect.names && !dialect.names.pattern.test(name)) {
    return `${dialect.label} refuses the ${kind} name ${quote(name)}. Use ${dialect.names.rule}.`;
  }
  return undefined;
}
