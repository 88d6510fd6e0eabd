import type { AgentCalls } from '../../core/api/calls/report-calls';
import type { CallsReport, CallSummary, ProblemGroup, StageTraffic } from '../../core/calls/report';
import { endingOf } from '../../core/calls/traffic';
import { titleOfStage } from '../../core/calls/wording';
import type { Agent } from '../../core/model/agent';
import { counted, formatCount } from '../../core/syntax/wording';
import { CallRows } from './call-rows';
import { paged, type Row } from './row';
import { trafficText } from './traffic';

export const STAGES_KEY = 'stages';

/** A report as rows. A section with nothing in it is left out. */
export function outlineOf({ agent, report }: AgentCalls, nameOf: (path: string) => string): Row[] {
  const rows = new CallRows(report, nameOf);
  const sections = [
    problemsSection(report, rows),
    stagesSection(report, rows, agent),
    endingsSection(report, rows),
    figuresSection(rows.figures()),
    soundCallsSection(report, rows),
    skippedSection(report, nameOf),
  ];
  return [
    ...sections.filter((section) => section !== undefined),
    ...report.notes.map((note) => ({ key: note, label: note, icon: 'info' })),
  ];
}

function problemsSection({ calls, problems }: CallsReport, rows: CallRows): Row {
  const key = 'problems';
  if (calls.length === 0) {
    return { key, label: 'No calls were found', icon: 'info' };
  }
  if (problems.length === 0) {
    return { key, label: 'No problems were found', icon: 'pass' };
  }
  const troubled = calls.filter((call) => call.problems.length > 0).length;
  return {
    key,
    label: 'Problems',
    description: `${counted(problems.length, 'cause')} in ${formatCount(troubled)} of ${counted(calls.length, 'call')}`,
    icon: 'bug',
    isOpen: true,
    children: () => paged(problems, (cause) => causeRow(cause, rows)),
  };
}

function causeRow(cause: ProblemGroup, rows: CallRows): Row {
  const { kind, stage, message } = cause;
  return {
    key: JSON.stringify([kind, stage, message]),
    // The count comes first, since a narrow view cuts the message short.
    label: `${counted(cause.calls.length, 'call')}: ${message}`,
    description: kind,
    icon: kind === 'broken-guarantee' ? 'error' : 'warning',
    subject: { kind: 'cause', cause },
    stage,
    children: () => rows.sightings(cause.calls),
  };
}

function stagesSection(
  { calls, stages }: CallsReport,
  rows: CallRows,
  agent: Agent,
): Row | undefined {
  const visited = stages
    .filter((stage) => stage.calls > 0)
    .toSorted((one, other) => other.endedHere - one.endedHere || other.calls - one.calls);
  if (visited.length === 0) {
    return undefined;
  }
  return {
    key: STAGES_KEY,
    label: 'Where calls ended',
    description: `${counted(visited.length, agent.dialect.stageNoun)} reached`,
    icon: 'type-hierarchy-sub',
    children: () =>
      visited.map((stage) =>
        stageRow({ ...stage, title: titleOfStage(agent, stage) }, calls, rows),
      ),
  };
}

function stageRow(stage: StageTraffic, calls: readonly CallSummary[], rows: CallRows): Row {
  const { id, title, isInFile, endings } = stage;
  const children = (): Row[] => {
    const cameBy = calls.filter(({ path }) => path.includes(id));
    const endingHere = (call: CallSummary) =>
      call.path.at(-1) === id ? endingOf(call) : undefined;
    const endedBy = (reason?: string) => cameBy.filter((call) => endingHere(call) === reason);
    const others = endedBy(undefined);
    return [
      ...endings.map(({ reason }) => rows.group(`Ended here: ${reason}`, endedBy(reason))),
      ...(others.length > 0 ? [rows.group('Did not end here', others)] : []),
    ];
  };
  return {
    key: id,
    label: title,
    description: trafficText(stage) + (isInFile ? '' : ' · no longer in the file'),
    icon: isInFile ? 'circle-large-outline' : 'circle-slash',
    ...(isInFile && { subject: { kind: 'stage', id }, stage: id }),
    children,
  };
}

function endingsSection({ calls, endings }: CallsReport, rows: CallRows): Row | undefined {
  const [commonest] = endings;
  return (
    commonest && {
      key: 'endings',
      label: 'Why calls ended',
      description: `most often ${commonest.reason}`,
      icon: 'debug-disconnect',
      children: () =>
        endings.map(({ reason }) =>
          rows.group(
            reason,
            calls.filter((call) => endingOf(call) === reason),
          ),
        ),
    }
  );
}

function figuresSection(rows: Row[]): Row | undefined {
  return rows.length === 0
    ? undefined
    : { key: 'figures', label: 'Latency and cost', icon: 'dashboard', children: () => rows };
}

function soundCallsSection({ calls }: CallsReport, rows: CallRows): Row | undefined {
  const sound = calls.filter(({ problems }) => problems.length === 0);
  return sound.length === 0
    ? undefined
    : { ...rows.group('Without problems', sound), icon: 'check' };
}

function skippedSection(
  { skipped }: CallsReport,
  nameOf: (path: string) => string,
): Row | undefined {
  if (skipped.length === 0) {
    return undefined;
  }
  const hasUnreadable = skipped.some(({ cause }) => cause === 'unreadable');
  return {
    key: 'skipped',
    label: 'Skipped',
    description: formatCount(skipped.length),
    icon: hasUnreadable ? 'warning' : 'debug-step-over',
    children: () =>
      paged(skipped, ({ file, line, cause, reason }) => ({
        key: file,
        label: nameOf(file),
        description: reason,
        icon: cause === 'unreadable' ? 'warning' : 'file',
        subject: { kind: 'log', file, line },
      })),
  };
}
