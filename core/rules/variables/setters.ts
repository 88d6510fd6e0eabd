import type { Setter } from '../../symbols/variables/origins';

/** A required boolean on an edge makes the model vouch for a fact before it moves. */
export function isGate(setter: Setter): boolean {
  return (
    setter.kind === 'edge' && setter.parameter.isRequired && setter.parameter.type === 'boolean'
  );
}

/** A state's setters stand together in a variable's origins. */
export function firstInEachStage<Each extends Setter>(setters: readonly Each[]): Each[] {
  return setters.filter(
    (setter, index) => index === 0 || setters[index - 1]?.stage !== setter.stage,
  );
}
