import { pathToFileURL } from 'node:url';
import { KNOWN_RULES } from '../../core/features/tests/rules';
import { name, version } from '../../package.json';
import type { Failure, Outcome } from '../check/outcome';
import { printJson } from '../terminal';
import { locate, repositoryPath, type LocatedFinding, type Region } from './locate';

const LEVELS = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };

export function reportAsSarif({ files, failures }: Outcome): void {
  const rules = KNOWN_RULES.map(({ id, reason }) => ({
    id,
    shortDescription: { text: id },
    fullDescription: messageOf(reason),
    help: { ...messageOf(reason), markdown: messageOf(reason).text },
  }));
  const invocation = {
    executionSuccessful: failures.length === 0,
    toolExecutionNotifications: failures.map(toNotification),
  };
  const run = {
    tool: { driver: { name, version, rules } },
    invocations: [invocation],
    columnKind: 'utf16CodeUnits',
    results: files.flatMap(locate).map(toResult),
  };
  printJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [run],
  });
}

function toResult({ path, rule, severity, message, region, related }: LocatedFinding) {
  return {
    ruleId: rule,
    ruleIndex: KNOWN_RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: messageOf(message),
    locations: [locationOf(path, region)],
    relatedLocations: related.map((note, id) => ({
      id,
      ...locationOf(path, note.region),
      message: messageOf(note.message),
    })),
  };
}

function toNotification({ path, place, reason }: Failure) {
  return { level: 'error', message: messageOf(reason), locations: [locationOf(path, place)] };
}

function locationOf(path: string, region: Partial<Region> | undefined) {
  const fromRoot = repositoryPath(path);
  const uri = fromRoot?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(path).href;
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
