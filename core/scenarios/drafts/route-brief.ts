import type { Needs, NeededValue } from './needs';
import type { Step } from './journeys';

/** What a model that plays the caller is told. Steps that the file decides are none of its business. */
export function briefFor(steps: readonly Step[], { values }: Needs): string {
  const goals = steps.flatMap((step) => [
    ...new Set(values.filter(({ setter }) => setter?.stage === step.from).flatMap(goalOfValue)),
    ...goalOfStep(step),
  ]);
  const list = goals.length > 0 ? goals : ['You have answered all that the agent asks.'];
  return [
    'You are the caller. Steer the call so that each of these comes true, in this order:',
    ...list.map((goal, index) => `${index + 1}. ${goal}`),
    'Make up any details that you are asked for. Then say goodbye.',
  ].join('\n');
}

function goalOfStep({ from, to, via, exit }: Step): string[] {
  if (via !== 'jump' && exit?.when.kind !== 'model') {
    const passedOver = exit?.when.kind === 'else' ? from.exits : [];
    const conditions = passedOver.flatMap(({ description }) => description?.value.trim() || []);
    return conditions.length > 0 ? [`None of these is so: ${conditions.join(' / ')}`] : [];
  }
  const written = exit ? exit.description : to.global?.condition;
  const condition = written?.value.trim() || `The call moves on to ${to.title}.`;
  const details = exit?.parameters?.properties.map(({ name }) => name.value) ?? [];
  return [
    details.length > 0 ? `${condition} (Be ready to give: ${details.join(', ')}.)` : condition,
  ];
}

function goalOfValue({ name, value, setter }: NeededValue): string[] {
  if (setter?.tool.effect.kind === 'extract') {
    return [
      value === undefined
        ? `You have not said what ${name} is.`
        : `From what you have said, ${name} is ${JSON.stringify(value)}.`,
    ];
  }
  const isOptional = setter?.stage.work.kind === 'talk' && value !== undefined;
  return isOptional ? [`The agent has used ${setter.tool.name?.value ?? 'its tool'}.`] : [];
}
