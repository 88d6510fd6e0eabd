import { quoteList } from '../../syntax/wording';
import { withEntry, type EntryPlace, type Notice, type Run } from './run';

const WARNINGS = new Set<Notice['about']>([
  'unfilled',
  'leak',
  'missing-arguments',
  'broken-json',
  'model',
  'empty-reply',
  'state-missing',
]);

export function withNotice(run: Run, notice: Notice, place?: Partial<EntryPlace>): Run {
  const level = WARNINGS.has(notice.about) ? 'warning' : 'info';
  return withEntry(run, { kind: 'notice', level, notice }, place);
}

export function describeNotice(notice: Notice): string {
  switch (notice.about) {
    case 'unfilled':
      return `Reached the model unfilled: ${notice.names.map((name) => `{{${name}}}`).join(', ')}.`;
    case 'leak':
      return `The caller would hear ${quoteList(notice.leaks)}.`;
    case 'missing-arguments':
      return `${notice.isWalked ? 'You' : 'The model'} called ${notice.tool} without the required ${quoteList(notice.names)}.`;
    case 'broken-json':
      return `The result of ${notice.tool} is broken JSON, so it is plain text and sets no variable. ${notice.problem}`;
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
    case 'file-changed':
      return [
        'The file changed. Replies from here on use the new text.',
        ...notice.renamed.map(({ from, to }) => `State "${from}" is now "${to}".`),
      ].join(' ');
    case 'variables-set':
      return `You changed ${quoteList(notice.names)}.`;
    case 'state-chosen':
      return `You moved the call to ${stateLabel(notice.to)}.`;
    case 'state-missing': {
      const cause =
        notice.from === undefined
          ? 'The agent now has states'
          : `State "${notice.from}" is not in the file`;
      return `${cause}, so the call goes on in ${stateLabel(notice.to)}.`;
    }
  }
}

function stateLabel(state: string | undefined): string {
  return state === undefined ? 'the general prompt alone' : `"${state}"`;
}
