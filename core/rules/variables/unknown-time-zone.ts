import { isTimeZone, splitZonedVariable } from '../../model/system-variables';
import { fileOrigins, isInput } from '../../symbols/variables/origins';
import { spanOfUse } from '../../symbols/variables/uses';
import { foldName, nearestName } from '../../syntax/nearest-name';
import { quote } from '../../syntax/wording';
import { END_CALL } from '../example-parts';
import type { GraphRule } from '../rule';
import { consequenceAt } from './describe';
import { rightSpelling } from './spelling';
import { otherUses, useGroups } from './use-groups';
import { changeNameTo } from './variable-fixes';

const telling = (time: string) => ({
  general_prompt: `It is now ${time}.`,
  general_tools: [END_CALL],
});

export const unknownTimeZone: GraphRule = {
  id: 'unknown-time-zone',
  severity: 'warning',
  reason:
    '`current_time_`, `current_hour_` and `current_calendar_` must be followed by a zone of the ' +
    'IANA database, such as `Europe/Berlin`. With anything else the variable is not filled, and ' +
    'the model does not know the date.',
  bad: telling('{{current_time_berlin}}'),
  good: telling('{{current_time_Europe/Berlin}}'),

  checkGraph(context) {
    const { agent, config } = context;
    return useGroups(agent).flatMap(({ name, uses }) => {
      const zoned = splitZonedVariable(name);
      if (!zoned || fileOrigins(agent).has(name) || isInput(name, config.inputs)) {
        return [];
      }
      const { isKnown, meant } = lookUp(zoned.zone);
      if (isKnown || rightSpelling(agent, name, config.inputs) !== undefined) {
        return [];
      }
      const advice = meant
        ? `Did you mean ${quote(meant)}?`
        : 'Use a zone such as "America/New_York", or list the variable under "inputs" if it is your own.';
      return {
        span: spanOfUse(uses[0]),
        message: `${quote(zoned.zone)} is not a time zone, so ${consequenceAt(uses[0])}. ${advice}`,
        related: otherUses(uses),
        fixes: () => (meant ? [changeNameTo(context, uses, `${zoned.base}_${meant}`)] : []),
      };
    });
  },
};

interface Verdict {
  readonly isKnown: boolean;
  readonly meant: string | undefined;
}

/** Asking `Intl` is slow, and a file names the same few zones at every keystroke. */
const verdicts = new Map<string, Verdict>();
const MAX_VERDICTS = 1000;

function lookUp(zone: string): Verdict {
  let verdict = verdicts.get(zone);
  if (!verdict) {
    const isKnown = isTimeZone(zone);
    verdict = { isKnown, meant: isKnown ? undefined : zoneMeantBy(zone) };
    if (verdicts.size >= MAX_VERDICTS) {
      verdicts.clear();
    }
    verdicts.set(zone, verdict);
  }
  return verdict;
}

/** By its city first: in `America/Berlin` and in `berlin`, the city is the part to trust. */
function zoneMeantBy(written: string): string | undefined {
  const zones = Intl.supportedValuesOf('timeZone');
  const cityOf = (zone: string) => foldName(zone.slice(zone.lastIndexOf('/') + 1));
  const city = cityOf(written);
  const exact = zones.find(
    (zone) => cityOf(zone) === city || foldName(zone.replaceAll('/', '')) === city,
  );
  if (exact !== undefined || !written.includes('/')) {
    return exact;
  }
  const nearestCity = nearestName(city, zones.map(cityOf));
  return zones.find((zone) => cityOf(zone) === nearestCity);
}
