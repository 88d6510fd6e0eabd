import type { Agent } from '../model/agent';
import type { Guarantee, GuaranteeCondition, Subject } from '../model/guarantee';
import { stageNamed } from '../model/stages';
import { counted, quote, shorten } from '../syntax/wording';
import type { Breach, Leg } from './verdict';

const MAX_LEGS_SHOWN = 12;

/** What people call the stage that a guarantee names. Without an agent, the name as it is written. */
export function titleFor(agent: Agent | undefined, name: string): string {
  return (agent && stageNamed(agent, name)?.title) ?? name;
}

/** Its name or, without one, what it says: `call end_call never in safety, booking`. */
export function nameOfGuarantee(agent: Agent | undefined, guarantee: Guarantee): string {
  const { name, subject, conditions } = guarantee;
  const words = conditions.map((condition) => describeCondition(agent, condition));
  return name ?? `${describeSubject(agent, subject)} ${words.join(' and ')}`;
}

/** What can happen, and on which route. */
export function describeBreach(agent: Agent, { reason, route }: Breach): string {
  const isFree = route.some(({ via }) => via === 'free');
  const way = route.length > 1 ? `, by the route ${describeRoute(agent, route)}` : '';
  return `${reason}${way}.${isFree ? ' In flex mode the model needs no edge.' : ''}`;
}

/** `welcome → booking`, with `⇢` where no edge leads. */
function describeRoute(agent: Agent, route: readonly Leg[]): string {
  const words = route.map(({ via, to }) => {
    const arrow = via === 'jump' || via === 'free' ? '⇢ ' : '→ ';
    const title = shorten(titleFor(agent, to).replace(/\p{Cc}/gu, ' '), 64);
    return via === 'start' ? title : arrow + title;
  });
  const half = MAX_LEGS_SHOWN / 2;
  const isLong = words.length > MAX_LEGS_SHOWN;
  return (isLong ? [...words.slice(0, half), '→ …', ...words.slice(-half)] : words).join(' ');
}

function describeSubject(agent: Agent | undefined, { kind, name }: Subject): string {
  if (kind === 'say') {
    return `say '${name}'`;
  }
  return `${kind} ${kind === 'visit' ? titleFor(agent, name) : name}`;
}

function describeCondition(agent: Agent | undefined, condition: GuaranteeCondition): string {
  switch (condition.kind) {
    case 'only-after': {
      const { kind, name } = condition.earlier;
      return `only after ${kind === 'visit' ? titleFor(agent, name) : name}`;
    }
    case 'only-in':
    case 'never-in': {
      const titles = condition.stages.map((name) => titleFor(agent, name));
      return `${condition.kind === 'only-in' ? 'only' : 'never'} in ${titles.join(', ')}`;
    }
    case 'needs':
      return `needs ${condition.variables.join(', ')}`;
    case 'at-most':
      return `at most ${counted(condition.times, 'time')}`;
  }
}

/** Starts a sentence on what the file allows. */
export function whatCanHappen(agent: Agent, { kind, name }: Subject): string {
  return kind === 'visit'
    ? `A call can reach ${quote(titleFor(agent, name))}`
    : `${quote(name)} can be called`;
}
