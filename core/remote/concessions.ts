import type { ModelRequest } from '../runtime/replies/model-port';
import { quoteList } from '../syntax/wording';
import type { EndpointRefusal } from './endpoint-failure';

/** A change to our requests that a model has asked for by refusing one. */
export type Concession = keyof typeof CONCESSIONS;

export const MAX_DESCRIPTION_LENGTH = 1024;

interface Terms {
  /** Each must be found in the refusal. Models come and go, so we go by what they say. */
  readonly signs: readonly RegExp[];
  /** What to tell the user, where the change can alter the reply to this request. */
  readonly note?: (request: ModelRequest) => string | undefined;
}

const CONCESSIONS = {
  'no-reasoning': {
    signs: [/reasoning_effort/, /tools/i],
    note: () => 'This model takes no tools while it reasons, so reasoning is off.',
  },
  'no-temperature': {
    signs: [/temperature/i],
    note: ({ temperature }) =>
      temperature === undefined
        ? undefined
        : `This model refuses a temperature of ${temperature}, so it uses its own.`,
  },
  'short-descriptions': {
    signs: [/description/, /too long|max(imum)?.length/i],
    note: ({ tools }) => {
      const cut = tools.filter((tool) => tool.description.length > MAX_DESCRIPTION_LENGTH);
      const names = quoteList(cut.map((tool) => tool.name));
      return (
        names &&
        `This model saw only the first ${MAX_DESCRIPTION_LENGTH} characters of the description of ${names}.`
      );
    },
  },
  'no-tool-choice': { signs: [/tool_choice/] },
  'no-usage': { signs: [/stream_options/] },
  'no-streaming': {
    signs: [/\bstream(ing)?\b/i, /verif|support|allow/i],
    note: () => 'The endpoint refuses to stream this model, so each reply shows once it is whole.',
  },
  // A chat may move on from OpenRouter to an endpoint that does not know the field.
  'no-reasoning-details': { signs: [/reasoning_details/] },
  'stand-in-signatures': { signs: [/thought.signature/i] },
} satisfies Record<string, Terms>;

/** The concession that answers a refusal, unless it has been made already. */
export function concessionFor(
  { status, param, message }: EndpointRefusal,
  made: ReadonlySet<Concession>,
): Concession | undefined {
  if (status !== 400 && status !== 422) {
    return undefined;
  }
  const isAskedFor = (concession: Concession) =>
    CONCESSIONS[concession].signs.every((sign) => sign.test(`${param} ${message}`));
  return (Object.keys(CONCESSIONS) as Concession[]).find(
    (concession) => !made.has(concession) && isAskedFor(concession),
  );
}

/** Models that refuse a temperature while they reason take one when they do not. */
export function concede(made: ReadonlySet<Concession>, concession: Concession): Set<Concession> {
  const next = new Set(made).add(concession);
  if (concession === 'no-reasoning') {
    next.delete('no-temperature');
  }
  return next;
}

export function concessionNotes(made: ReadonlySet<Concession>, request: ModelRequest): string[] {
  return [...made].flatMap((concession) => {
    const terms: Terms = CONCESSIONS[concession];
    const note = terms.note?.(request);
    return note ? [note] : [];
  });
}
