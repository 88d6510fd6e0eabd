import type { AgentRule } from '../rule';
import { malformedVariable } from './malformed-variable';
import { maybeUnsetVariable } from './maybe-unset-variable';
import { misspelledVariable } from './misspelled-variable';
import { optionalVariable } from './optional-variable';
import { overwrittenVariable } from './overwritten-variable';
import { undeclaredVariable } from './undeclared-variable';
import { unknownTimeZone } from './unknown-time-zone';
import { unsetVariable } from './unset-variable';
import { unusedVariable } from './unused-variable';

export const VARIABLE_RULES: readonly AgentRule[] = [
  unsetVariable,
  maybeUnsetVariable,
  optionalVariable,
  undeclaredVariable,
  misspelledVariable,
  malformedVariable,
  unknownTimeZone,
  overwrittenVariable,
  unusedVariable,
];
