import { KNOWN_RULES } from '../../features/tests/rules';
import type { Failure } from '../failure';
import type { Region } from '../region';
import { locate, type LocatedFinding } from './locate';
import type { Outcome } from './outcome';

export interface SarifHost {
  readonly name: string;
  readonly version: string;
  /** A file's URI, from the root of its repository where it can be. */
  readonly uriOf: (path: string) => string;
}

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

export function checkSarif(
  { files, failures }: Outcome,
  { name, version, uriOf }: SarifHost,
): object {
  const rules = KNOWN_RULES.map(({ id, reason }) => ({
    id,
    shortDescription: { text: id },
    fullDescription: messageOf(reason),
    help: { ...messageOf(reason), markdown: messageOf(reason).text },
  }));
  const invocation = {
    executionSuccessful: failures.length === 0,
    toolExecutionNotifications: failures.map((each) => toNotification(each, uriOf(each.path))),
  };
  const run = {
    tool: { driver: { name, version, rules } },
    invocations: [invocation],
    columnKind: 'utf16CodeUnits',
    results: files.flatMap(locate).map((each) => toResult(each, uriOf(each.path))),
  };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [run],
  };
}

function toResult({ rule, severity, message, region, related }: LocatedFinding, uri: string) {
  return {
    ruleId: rule,
    ruleIndex: KNOWN_RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: messageOf(message),
    locations: [locationOf(uri, region)],
    relatedLocations: related.map((note, id) => ({
      id,
      ...locationOf(uri, note.region),
      message: messageOf(note.message),
    })),
  };
}

function toNotification({ place, reason }: Failure, uri: string) {
  return { level: 'error', message: messageOf(reason), locations: [locationOf(uri, place)] };
}

function locationOf(uri: string, region: Partial<Region> | undefined) {
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: region && {
        startLine: region.line,
        startColumn: region.column,
        endLine: region.endLine,
        endColumn: region.endColumn,
      },
    },
  };
}

/** In SARIF a brace starts a placeholder unless it is doubled, and `[text](target)` is a link. */
function messageOf(text: string): { text: string } {
  const withoutLinks = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return { text: withoutLinks.replace(/[{}]/g, '$&$&') };
}
