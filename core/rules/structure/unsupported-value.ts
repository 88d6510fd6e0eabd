import { brokenLimits, hasKnownLimits } from '../../dialects/value-limits';
import { quote } from '../../syntax/wording';
import { retellAgent } from '../example-parts';
import type { StageRule } from '../rule';

const atTemperature = (temperature: number) => ({
  model_temperature: temperature,
  ...retellAgent({ name: 'welcome' }),
});

export const unsupportedValue: StageRule = {
  id: 'unsupported-value',
  severity: (dialect) => (hasKnownLimits(dialect) ? 'warning' : undefined),
  reason:
    "Retell states limits for the temperature, the first speaker, and a tool's method, timeout " +
    "and retries, and its users report one for a tool's description. What it does with a value " +
    'beyond them is not documented, and limits change, so this is no error.',
  bad: atTemperature(1.7),
  good: atTemperature(0.7),

  checkStage: ({ agent }, stage) =>
    brokenLimits(agent, stage).map(({ key, span, allowed }) => ({
      span,
      message: `For ${quote(key)}, ${agent.dialect.label} takes ${allowed}. Change this value, or the save may be refused.`,
    })),
};
