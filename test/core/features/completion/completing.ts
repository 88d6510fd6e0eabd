import { complete } from '../../../../core/features/completion/complete';
import { PLAIN_TEXT } from '../../../../core/features/output/markup';
import { applyEdits } from '../../../../core/syntax/text-edit';
import { withCursor } from '../../../support/marked';

/** The proposals at `$0`, each with the `result` of accepting it. */
export async function proposalsAt(source, options = {}) {
  const { file, text, offset } = withCursor(source);
  const defaults = { occasion: 'request', inputs: undefined, markup: PLAIN_TEXT } as const;
  const { proposals } = await complete(file, offset, { ...defaults, ...options });
  return proposals.map((proposal) => ({
    ...proposal,
    result: applyEdits(text, proposal.comma ? [proposal.comma, proposal.edit] : [proposal.edit]),
  }));
}

export async function labelsAt(source, options = {}) {
  return (await proposalsAt(source, options)).map(({ label }) => label);
}

export async function accept(source, label) {
  return (await proposalsAt(source)).find((proposal) => proposal.label === label)?.result;
}
