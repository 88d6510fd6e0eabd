import type { ModelCall } from '../../runtime/replies/model-port';
import type { Variables } from '../../runtime/variables/variables';

/** A log may show a move or an extraction without arguments. What it stored then stands for them. */
export function callToRepeat(
  { name, arguments: args }: Pick<ModelCall, 'name' | 'arguments'>,
  stored: Variables,
): ModelCall {
  return { id: '', name, arguments: args === '{}' ? JSON.stringify(stored) : args };
}
