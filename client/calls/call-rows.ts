import type { CallsReport, CallSummary, Sighting } from '../../core/calls/report';
import {
  describeFigures,
  describeSighting,
  formatDollars,
  formatDuration,
  formatLatency,
} from '../../core/calls/wording';
import { counted, shorten } from '../../core/syntax/wording';
import { paged, type Row } from './row';

const MAX_ROUTE_LENGTH = 400;

/** The rows of the calls in one report. */
export class CallRows {
  readonly #time = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  readonly #callWithId: ReadonlyMap<string, CallSummary>;
  readonly #titles: ReadonlyMap<string, string>;

  constructor(
    private readonly report: CallsReport,
    private readonly nameOf: (path: string) => string,
  ) {
    this.#callWithId = new Map(report.calls.map((call) => [call.id, call]));
    this.#titles = new Map(report.stages.map(({ id, title }) => [id, title]));
  }

  /** A folded row over these calls. Each opens at its first problem. */
  group(label: string, calls: readonly CallSummary[]): Row {
    return {
      key: label,
      label,
      description: counted(calls.length, 'call'),
      children: () => paged(newestFirst(calls), (call) => this.#row(call)),
    };
  }

  /** Each opens at the moment of this problem. */
  sightings(sightings: readonly Sighting[]): Row[] {
    const seen = sightings.flatMap((sighting) => {
      const call = this.#callWithId.get(sighting.id);
      return call ? [{ call, sighting, startedAt: call.startedAt }] : [];
    });
    return paged(newestFirst(seen), ({ call, sighting }) =>
      this.#row(call, describeSighting(sighting), sighting.event),
    );
  }

  /** Latency, duration and cost, each over its calls from the highest down. */
  figures(): Row[] {
    return describeFigures(this.report).map(({ label, text, key, format }) => ({
      key,
      label,
      description: text,
      children: () => {
        const calls = this.report.calls
          .filter((call) => call[key] !== undefined)
          .sort((one, other) => (other[key] ?? 0) - (one[key] ?? 0));
        return paged(calls, (call) => this.#row(call, format(call[key] ?? 0)));
      },
    }));
  }

  #row(call: CallSummary, remark = kindsIn(call), event = call.problems[0]?.event): Row {
    const { id, file, line, startedAt, ended } = call;
    const place = `${this.nameOf(file)}:${line}`;
    // A log without an id is known by its path.
    const label = id.startsWith(file) ? place : id;
    const time = startedAt === undefined ? undefined : this.#time.format(startedAt);
    const route = call.path.map((stage) => this.#titles.get(stage) ?? stage).join(' → ');
    return {
      key: id,
      label,
      description: joined(' · ', [remark, time, ended]),
      tooltip: joined('\n', [
        joined(' · ', [label, time, ended]),
        shorten(route, MAX_ROUTE_LENGTH),
        figuresOf(call),
        ...call.problems.map(({ message }) => message),
        place,
      ]),
      icon: 'call-incoming',
      subject: { kind: 'call', call, event },
    };
  }
}

function newestFirst<Dated extends Pick<CallSummary, 'startedAt'>>(all: readonly Dated[]): Dated[] {
  return all.toSorted((one, other) => (other.startedAt ?? 0) - (one.startedAt ?? 0));
}

function kindsIn({ problems }: CallSummary): string {
  return [...new Set(problems.map(({ kind }) => kind))].join(', ');
}

function figuresOf({ turns, durationMs, latencyMs, costUsd }: CallSummary): string {
  return joined(' · ', [
    counted(turns, 'turn'),
    durationMs === undefined ? undefined : formatDuration(durationMs),
    latencyMs === undefined ? undefined : `latency ${formatLatency(latencyMs)}`,
    costUsd === undefined ? undefined : formatDollars(costUsd),
  ]);
}

function joined(separator: string, parts: readonly (string | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}
