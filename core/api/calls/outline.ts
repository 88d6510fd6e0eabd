import type { CallsReport, ProblemGroup, Skipped } from '../../calls/report';
import {
  describeCalls,
  describeEndings,
  describeFigures,
  describePeriod,
  describeSighting,
  titleOfStage,
} from '../../calls/wording';
import { wordsOf } from '../../features/output/stage-words';
import type { StageId } from '../../model/agent';
import { Lines } from '../../syntax/lines';
import { counted, formatCount, shorten } from '../../syntax/wording';
import type { AgentCalls } from './report-calls';

/** All that a report for people says, as plain text that is yet to be escaped and laid out. */
export interface Outline {
  readonly headline: string;
  readonly problems: readonly OutlinedProblem[];
  readonly tables: readonly Table[];
  readonly figures: readonly { readonly label: string; readonly text: string }[];
  readonly notes: readonly string[];
  readonly skipped: readonly string[];
}

export interface OutlinedProblem extends Pick<ProblemGroup, 'kind' | 'message'> {
  readonly count: string;
  /** `path:line:column` */
  readonly place: string;
  readonly examples: string;
}

/** A number stands to the right of its column. */
export interface Table {
  readonly head: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

/** What to call a file in front of people. In an editor its path is a URI. */
export type NameOf = (path: string) => string;

const MAX_PROBLEMS = 30;
const MAX_EXAMPLES = 3;
/** Of those that are no fault of the log. Each that cannot be read is named. */
const MAX_LEFT_OUT = 5;
const MAX_NAME_LENGTH = 80;
/** That of a log without one is a path. */
const MAX_ID_LENGTH = 260;
const NOT_IN_FILE = ' (not in the file)';
const SEE_JSON = 'The JSON report lists all.';

export function outlineOfCalls(calls: AgentCalls, nameOf: NameOf): Outline {
  const { report } = calls;
  const unshown = report.problems.length - MAX_PROBLEMS;
  const endings = { label: 'Ended', text: describeEndings(report.endings) };
  return {
    headline: `${[describeCalls(report), describePeriod(report)].filter(Boolean).join('. ')}.`,
    problems: problemsOf(calls, nameOf),
    tables: report.routed > 0 ? tablesOf(calls).filter(({ rows }) => rows.length > 0) : [],
    figures: [...(endings.text ? [endings] : []), ...describeFigures(report)],
    notes: [
      ...(unshown > 0 ? [`Not shown: ${counted(unshown, 'rarer problem')}. ${SEE_JSON}`] : []),
      ...report.notes,
    ],
    skipped: skippedOf(report, nameOf),
  };
}

function problemsOf(
  { agentPath, agentText, report }: AgentCalls,
  nameOf: NameOf,
): OutlinedProblem[] {
  const lines = new Lines(agentText);
  return report.problems.slice(0, MAX_PROBLEMS).map(({ kind, message, span, calls }) => {
    const { line, column } = lines.placeOf(span.start);
    const shown = calls
      .slice(0, MAX_EXAMPLES)
      .map((call) => `${shorten(call.id, MAX_ID_LENGTH)} (${describeSighting(call)})`);
    const rest = calls.length - shown.length;
    return {
      kind,
      message,
      count: counted(calls.length, 'call'),
      place: `${nameOf(agentPath)}:${line}:${column}`,
      examples: shown.join(', ') + (rest > 0 ? ` and ${formatCount(rest)} more` : ''),
    };
  });
}

function tablesOf({ agent, report: { stages, edges } }: AgentCalls): Table[] {
  const titles = new Map(stages.map((stage) => [stage.id, titleOfStage(agent, stage)]));
  const titleOf = (id: StageId): string => shorten(titles.get(id) ?? id, MAX_NAME_LENGTH);
  const { Stage, Exit } = wordsOf(agent);
  return [
    {
      head: [Stage, 'Calls', 'Ended here', 'Why'],
      rows: stages.map(({ id, isInFile, calls, endedHere, endings }) => [
        titleOf(id) + (isInFile ? '' : NOT_IN_FILE),
        calls,
        endedHere,
        describeEndings(endings),
      ]),
    },
    {
      head: [Exit, 'Calls'],
      rows: edges.map(({ from, to, isInFile, calls }) => [
        `${titleOf(from)} → ${titleOf(to)}${isInFile ? '' : NOT_IN_FILE}`,
        calls,
      ]),
    },
  ];
}

function skippedOf({ skipped }: CallsReport, nameOf: NameOf): string[] {
  const describe = ({ file, reason }: Skipped): string => `${nameOf(file)}: ${reason}`;
  const leftOut = skipped.filter(({ cause }) => cause !== 'unreadable');
  const rest = leftOut.length - MAX_LEFT_OUT;
  return [
    ...skipped.filter(({ cause }) => cause === 'unreadable').map(describe),
    ...leftOut.slice(0, MAX_LEFT_OUT).map(describe),
    ...(rest > 0 ? [`And ${formatCount(rest)} more with no call of this agent. ${SEE_JSON}`] : []),
  ];
}
