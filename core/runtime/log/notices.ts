import type { StageId } from '../../model/agent';
import { quote, quoteList } from '../../syntax/wording';
import { titleOf, type NodeNames } from './node-names';
import { withEntry, type EntryPlace, type Notice, type Run } from './run';

const WARNINGS = new Set<Notice['about']>([
  'unfilled',
  'leak',
  'missing-arguments',
  'no-arguments',
  'unlisted-value',
  'placeholder-sent',
  'broken-json',
  'dead-air',
  'model',
  'empty-reply',
  'state-missing',
  'node-passed',
  'stuck',
]);

export function withNotice(run: Run, notice: Notice, place?: Partial<EntryPlace>): Run {
  const level = WARNINGS.has(notice.about) ? 'warning' : 'info';
  return withEntry(run, { kind: 'notice', level, notice }, place);
}

export function describeNotice(notice: Notice, nodes?: NodeNames): string {
  const noun = nodes ? 'Node' : 'State';
  const stateLabel = (state: StageId | undefined): string =>
    state === undefined ? 'the general prompt alone' : `"${titleOf(nodes, state)}"`;
  switch (notice.about) {
    case 'unfilled':
      return `Reached the model unfilled: ${notice.names.map((name) => `{{${name}}}`).join(', ')}.`;
    case 'leak':
      return `The caller would hear ${quoteList(notice.leaks)}.`;
    case 'missing-arguments':
      return `${notice.isWalked ? 'You' : 'The model'} called ${notice.tool} without the required ${quoteList(notice.names)}.`;
    case 'no-arguments': {
      const answer = notice.text === '' ? '' : ` It answered ${quote(notice.text)}.`;
      return `The model did not call ${notice.tool}, which runs without arguments.${answer}`;
    }
    case 'unlisted-value':
      return `${notice.tool} was given ${quote(notice.value)} for ${quote(notice.name)}, whose choices are ${quoteList(notice.choices)}.`;
    case 'placeholder-sent':
      return `${notice.tool} was given ${quoteList(notice.placeholders)} in place of a value.`;
    case 'broken-json':
      return `The result of ${notice.tool} is broken JSON, so it is plain text and sets no variable. ${notice.problem}`;
    case 'dead-air':
      return `Dead air: ${notice.tool} is set to say nothing after it runs, so the caller waits in silence. Turn "speak_after_execution" on.`;
    case 'model':
      return notice.note;
    case 'silence':
      return 'The agent chose to stay silent.';
    case 'empty-reply':
      return 'The model said nothing and called nothing.';
    case 'hang-up':
      return 'The agent ended the call.';
    case 'hand-over':
      return 'The agent handed the call over, which ends this chat.';
    case 'none-chosen':
      return `${notice.isWalked ? 'You' : 'The model'} chose none of the conditions.`;
    case 'unsaid':
      return `Not said, since the move comes first: ${quote(notice.text)}`;
    case 'node-passed':
      return `${notice.reason} The call goes straight to its edges.`;
    case 'stuck': {
      const cause = notice.tests.length > 0 ? 'Nothing matches in' : 'No edge leads on from';
      return `${cause} ${stateLabel(notice.state)}, so the call stays there in silence. Its edges are tried again after the caller's next turn.`;
    }
    case 'stayed':
      return `No equation holds, so the call stays in ${stateLabel(notice.state)}.`;
    case 'file-changed':
      return [
        'The file changed. Replies from here on use the new text.',
        ...notice.renamed.map(({ from, to }) => `${noun} "${from}" is now "${to}".`),
      ].join(' ');
    case 'variables-set':
      return `You changed ${quoteList(notice.names)}.`;
    case 'state-chosen':
      return `You moved the call to ${stateLabel(notice.to)}.`;
    case 'state-missing': {
      const cause =
        notice.from === undefined
          ? 'The agent now has states'
          : `${noun} ${stateLabel(notice.from)} is not in the file`;
      return `${cause}, so the call goes on in ${stateLabel(notice.to)}.`;
    }
  }
}
