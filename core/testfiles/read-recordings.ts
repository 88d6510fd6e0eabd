import validate from '../../schemas/recording.schema.json?validator';
import { toExactValue } from '../syntax/exact-json';
import { isList, isRecord, type JsonValue } from '../syntax/json-node';
import { parseJson } from '../syntax/json-tree';
import { Lines } from '../syntax/lines';
import { syntaxProblems } from '../syntax/shape-reader';
import { parseClock } from './clock';
import { RECORDING_VERSION, type Recording } from './recording';

const WAY_OUT = 'Restore it from version control, or delete it and record again.';

/** The recordings in a file, of which there are none if there is no file. */
export function readRecordings(
  text: string | undefined,
): readonly Recording[] | { readonly reason: string } {
  if (text === undefined || text.trim() === '') {
    return [];
  }
  const tree = parseJson(text);
  const [problem] = syntaxProblems(tree, '');
  if (problem) {
    const { line } = new Lines(text).placeOf(problem.span.start);
    return {
      reason: `The recording cannot be read at line ${line}. ${problem.message} ${WAY_OUT}`,
    };
  }
  const value = tree.root && toExactValue(tree.root);
  const version = isRecord(value) ? value.version : undefined;
  if (typeof version === 'number' && version > RECORDING_VERSION) {
    return {
      reason: `The recording has version ${version}, and this Agent JSON reads version ${RECORDING_VERSION}. Update Agent JSON.`,
    };
  }
  const file: unknown = value && withoutNulls(value);
  if (!isRecordingFile(file)) {
    const place = validate.errors?.[0]?.instancePath || 'its top level';
    return { reason: `The recording is damaged at ${place}. ${WAY_OUT}` };
  }
  return file.scenarios.every(({ clock }) => parseClock(clock) !== undefined)
    ? file.scenarios
    : { reason: `The recording has a "clock" that is no time. ${WAY_OUT}` };
}

function isRecordingFile(value: unknown): value is { readonly scenarios: readonly Recording[] } {
  return validate(value);
}

/** `null` counts as absent, except in the values that a model passed. */
function withoutNulls(value: JsonValue): JsonValue {
  if (isList(value)) {
    return value.map(withoutNulls);
  }
  if (!isRecord(value)) {
    return value;
  }
  const isPassed = (key: string): boolean => key === 'arguments' || key === 'variables';
  const given = Object.entries(value).filter(([, each]) => each !== null);
  return Object.fromEntries(
    given.map(([key, each]) => [key, isPassed(key) ? each : withoutNulls(each)]),
  );
}
