import { distinctTitle } from '../features/output/stage-words';
import type { Agent } from '../model/agent';
import { stageById } from '../model/stages';
import { counted, formatCount } from '../syntax/wording';
import type { CallsReport, Ending, Sighting, StageTraffic } from './report';

export interface Figure {
  /** Where the report has its spread, and each call its own value. */
  readonly key: 'latencyMs' | 'durationMs' | 'costUsd';
  readonly label: string;
  readonly format: (value: number) => string;
  readonly text: string;
}

const MEASURES: readonly Omit<Figure, 'text'>[] = [
  { key: 'latencyMs', label: 'Latency', format: formatLatency },
  { key: 'durationMs', label: 'Duration', format: formatDuration },
  { key: 'costUsd', label: 'Cost', format: formatDollars },
];

/** `120 calls, 23 with problems` */
export function describeCalls({ calls }: CallsReport): string {
  const troubled = calls.filter(({ problems }) => problems.length > 0).length;
  const rest = troubled > 0 ? `${formatCount(troubled)} with problems` : 'no problems found';
  return calls.length > 0 ? `${counted(calls.length, 'call')}, ${rest}` : 'No calls';
}

/** `2026-12-01 09:14 to 2026-12-02 17:40 UTC`. Nothing if no log has a date. */
export function describePeriod({ calls }: CallsReport): string | undefined {
  const times = calls.flatMap(({ startedAt }) => startedAt ?? []).sort((one, other) => one - other);
  const ends = [...times.slice(0, 1), ...times.slice(-1)].map((time) =>
    new Date(time).toISOString().slice(0, 16).replace('T', ' '),
  );
  return ends.length > 0 ? `${[...new Set(ends)].join(' to ')} UTC` : undefined;
}

/** Latency, duration and cost, as far as the logs give them. */
export function describeFigures(report: CallsReport): Figure[] {
  return MEASURES.flatMap((measure) => {
    const { key, format } = measure;
    const spread = report[key];
    if (!spread) {
      return [];
    }
    const { calls, total, median, p90, max } = spread;
    const sum = key === 'costUsd' ? `${format(total)} in all, ` : '';
    const share = calls < report.calls.length ? ` (of ${counted(calls, 'call')})` : '';
    const spreadText = `${sum}median ${format(median)}, 90th percentile ${format(p90)}, most ${format(max)}`;
    const text = (calls === 1 ? format(total) : spreadText) + share;
    return { ...measure, text };
  });
}

/** Tells two nodes of one name apart. A stage that the file has lost keeps its logged name. */
export function titleOfStage(agent: Agent, { id, title }: StageTraffic): string {
  const stage = stageById(agent, id);
  return stage ? distinctTitle(agent, stage) : title;
}

/** `12 user_hangup, 3 inactivity`. The reasons are the words of the platform's dashboard and API. */
export function describeEndings(endings: readonly Ending[]): string {
  return endings.map(({ reason, calls }) => `${formatCount(calls)} ${reason}`).join(', ');
}

/** `turn 3, HTTP 500` */
export function describeSighting({ turn, detail }: Pick<Sighting, 'turn' | 'detail'>): string {
  return [turn === 0 ? 'at the start' : `turn ${turn}`, detail].filter(Boolean).join(', ');
}

export function formatLatency(ms: number): string {
  return `${formatCount(Math.round(ms))} ms`;
}

/** `48 s`, `2 min 5 s` */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes > 0 ? `${formatCount(minutes)} min ${seconds % 60} s` : `${seconds} s`;
}

/** To the cent, and finer for less than one. */
export function formatDollars(dollars: number): string {
  const [whole, fraction] = dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2).split('.');
  return `$${formatCount(Number(whole))}.${fraction ?? '00'}`;
}
