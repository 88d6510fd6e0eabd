import { secretsIn } from '../../dialects/secrets';
import type { Agent } from '../../model/agent';
import { cachedPerStage, dialectOf } from '../../model/stage-cache';
import { ownTools, toolsWrittenIn } from '../../model/stages';
import { propertySpan } from '../../syntax/json-node';
import { encloses, type Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import type { StageRule, Report } from '../rule';

const sending = (authorization: string) => ({
  general_tools: [
    {
      type: 'custom',
      name: 'find_table',
      url: 'https://example.com/tables',
      headers: { Authorization: authorization },
    },
  ],
});

export const plaintextSecret: StageRule = {
  id: 'plaintext-secret',
  severity: 'warning',
  reason:
    'Agent files end up in version control, in exports and in reviews. A key that is written out ' +
    'in a header, a URL, code or a field such as `cal_api_key` goes with them. `{{name}}` and `${NAME}` ' +
    'are not secrets. Reports never show the value.',
  bad: sending('Bearer not-a-real-key-1234'),
  good: sending('Bearer {{tables_key}}'),

  checkStage({ agent, text }, stage) {
    const search = (): Report[] => {
      const owners = [...toolsWrittenIn(agent, stage), ...(stage?.exits ?? [])];
      const spans = [...(stage ? [] : settingsOf(agent)), ...owners.map(({ node }) => node.span)];
      return spans.flatMap((span) => reportsIn(text, span));
    };
    const isClean = stage && (knownOf(agent, stage).isClean ??= search().length === 0);
    return isClean ? [] : search();
  },
};

/** The search is slow, and nothing outside a stage bears on it. */
const knownOf = cachedPerStage<{ isClean?: boolean }>(dialectOf, () => ({}));

function reportsIn(text: string, { start, end }: Span): Report[] {
  return secretsIn(text.slice(start, end)).map(({ span, holder }) => ({
    span: { start: start + span.start, end: start + span.end },
    message: `${holder ? quote(holder) : 'This value'} holds a secret in plain text, which anyone with this file can read. Put a placeholder here, and revoke the secret if the file was shared.`,
  }));
}

/** Prompts are nearly all of a file's text, and keys do not go there. */
function settingsOf(agent: Agent): Span[] {
  const { node, root, generalPrompt, stagesNode, components } = agent;
  const skipped = [
    node,
    generalPrompt,
    stagesNode,
    ownTools(agent, undefined)[0]?.node,
    components[0]?.node,
  ];
  return [...new Set([root, node])]
    .flatMap((holder) => (holder.kind === 'object' ? holder.properties : []))
    .map(propertySpan)
    .filter((span) => !skipped.some((each) => each && encloses(span, each.span)));
}
