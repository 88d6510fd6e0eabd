import { readJson } from '../../runtime/tools/json-text';
import { isLogItem, readCallLogs, type CallLog } from '../../runtime/transcripts/call-log';
import type { JsonRecord } from '../../syntax/json-node';
import { parseJson } from '../../syntax/json-tree';
import { Lines } from '../../syntax/lines';
import { syntaxProblems } from '../../syntax/shape-reader';
import { formatCount } from '../../syntax/wording';
import { Splitter, type Piece } from './splitter';

export interface LogAt {
  readonly line: number;
  readonly log: CallLog;
}

/** A stretch of a file that gave no call. */
export interface Fault {
  readonly line: number;
  readonly lastLine: number;
  /** It quotes nothing of the file, where callers' words stand. */
  readonly reason: string;
  /** Whether it is sound JSON, of something else. */
  readonly isSound: boolean;
}

/** `JSON.parse` would round it. */
const LONG_INTEGER = /[:,[]\s*-?\d{16}/;

const EXCESSES = {
  length: 'This value is larger than 16 MB, so it was not read.',
  depth: 'This value is nested too deeply, so it was not read.',
};
const NO_CALL = 'This is not a call: it has neither the id of one nor a transcript.';

/**
 * The calls in a text of any size, one at a time. Faults in a row come as one, since one mistake can
 * leave many scraps.
 */
export async function* readLogs(
  chunks: AsyncIterable<string>,
  isJsonLines: boolean,
): AsyncGenerator<LogAt | Fault> {
  let held: Fault | undefined;
  for await (const found of logsAndFaults(chunks, isJsonLines)) {
    if (held && 'reason' in found && (found.isSound || !held.isSound)) {
      held = { ...held, lastLine: Math.max(held.lastLine, found.lastLine) };
      continue;
    }
    yield* held ? [held] : [];
    held = 'reason' in found ? found : undefined;
    yield* held ? [] : [found];
  }
  yield* held ? [held] : [];
}

async function* logsAndFaults(
  chunks: AsyncIterable<string>,
  isJsonLines: boolean,
): AsyncGenerator<LogAt | Fault> {
  const splitter = new Splitter(isJsonLines);
  const bareItems: JsonRecord[] = [];
  for await (const chunk of chunks) {
    for (const piece of splitter.push(chunk)) {
      yield* readPiece(piece, bareItems);
    }
  }
  yield* splitter.end().flatMap((piece) => readPiece(piece, bareItems));
}

/** A list may be the items of one conversation. They wait in `bareItems` until it ends. */
function readPiece(piece: Piece, bareItems: JsonRecord[]): (LogAt | Fault)[] {
  const { line, lastLine, role } = piece;
  const parsed = parse(piece);
  const logsIn = (value: unknown) => readCallLogs(value).map((log) => ({ line, log }));
  if (role === 'rest') {
    // A call may have a list under a page's key, too.
    const logs = [
      ...logsIn(bareItems.splice(0)),
      ...('value' in parsed ? logsIn(parsed.value) : []),
    ];
    return 'value' in parsed ? logs : [...logs, parsed];
  }
  if (!('value' in parsed)) {
    return [parsed];
  }
  if (role === 'item' && isLogItem(parsed.value)) {
    bareItems.push(parsed.value);
    return [];
  }
  const logs = logsIn(parsed.value);
  return logs.length > 0 ? logs : [{ line, lastLine, reason: NO_CALL, isSound: true }];
}

function parse(piece: Piece): { readonly value: unknown } | Fault {
  const { text, line, lastLine, excess } = piece;
  if (excess) {
    return { line, lastLine, reason: EXCESSES[excess], isSound: false };
  }
  try {
    const value: unknown = JSON.parse(text);
    const exact = LONG_INTEGER.test(text) ? readJson(text) : undefined;
    return exact && 'value' in exact ? exact : { value };
  } catch {
    return syntaxFault(piece);
  }
}

function syntaxFault({ text, line, lastLine, role }: Piece): Fault {
  if (role === 'rest') {
    const reason = 'The list of calls is cut off, or is not JSON between them.';
    return { line, lastLine, reason, isSound: false };
  }
  const [problem] = /^[[{]/.test(text) ? syntaxProblems(parseJson(text), '') : [];
  const at = line + new Lines(text).placeOf(problem?.span.start ?? 0).line - 1;
  const from = at > line && at <= lastLine ? `, from line ${formatCount(at)} on` : '';
  const reason = `The text is not JSON${from}. ${problem?.message ?? ''}`.trim();
  return { line, lastLine, reason, isSound: false };
}
