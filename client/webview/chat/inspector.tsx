import type { InspectionView } from '../../../core/chat/protocol';
import { formatCount } from '../../../core/syntax/wording';
import { IconButton } from '../shared/icon';
import { Card } from './card';
import { Fold, formatJson, Note, Pairs, Verbatim } from './controls';
import { post } from './host';
import { useNames, type Names } from './names';

export function Inspector({ inspection }: { readonly inspection: InspectionView }) {
  const { request, reply, tools, unfilled } = inspection;
  const openAsJson = () => post({ type: 'open-inspection' });
  return (
    <Card
      title="Request and answer"
      tools={<IconButton icon="go-to-file" label="Open as JSON" onClick={openAsJson} />}
      onClose={() => post({ type: 'inspect' })}
    >
      <Pairs pairs={factsOf(inspection, useNames())} />
      {unfilled.length > 0 && (
        <Note level="warning">Unfilled: {unfilled.map((name) => `{{${name}}}`).join(', ')}</Note>
      )}
      <div>
        <Fold title="System prompt" isOpen>
          <Verbatim text={request.system} isProse />
        </Fold>
        <Fold title={`Tools (${tools.count})`}>
          <Verbatim text={tools.json} />
        </Fold>
        <Fold title={`History (${request.messages.length})`}>
          <Verbatim text={formatJson(request.messages)} />
        </Fold>
        <Fold title="Raw answer">
          <Verbatim text={formatJson({ text: reply.text, calls: reply.calls })} />
        </Fold>
      </div>
    </Card>
  );
}

function factsOf(
  { request, reply, state, durationMs }: InspectionView,
  { nodes, title }: Names,
): [string, string][] {
  const { usage } = reply;
  const facts = {
    Model: reply.model ?? 'not reported',
    [nodes ? 'Node' : 'State']: state && title(state),
    Temperature: request.temperature?.toString(),
    Tokens: usage
      ? `${formatCount(usage.promptTokens)} in, ${formatCount(usage.replyTokens)} out`
      : 'not reported',
    Time: `${formatCount(durationMs)} ms`,
  };
  return Object.entries(facts).filter((fact): fact is [string, string] => fact[1] !== undefined);
}
