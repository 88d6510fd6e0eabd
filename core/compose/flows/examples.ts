import type { Sample } from '../../model/stage';
import type { PromptPart } from '../section';

const SPEAKERS = new Map([
  ['user', 'Caller'],
  ['agent', 'Agent'],
  ['tool_call_invocation', 'Tool call'],
  ['tool_call_result', 'Tool result'],
]);

/** A sample conversation, and what it teaches. The platform does not publish its own wording. */
export function examplePart({ node, lines }: Sample, lesson?: string): PromptPart {
  const said = lines.map(({ role, text }) => `${SPEAKERS.get(role) ?? role}: ${text}`);
  const text = ['### Example', ...said, ...(lesson === undefined ? [] : [lesson])].join('\n');
  return { role: 'examples', text, source: node.span };
}
