import type { Dialect } from '../../model/dialect';
import { counted, formatCount, quote, quoteList } from '../../syntax/wording';
import type { AgentDiff } from './agent-diff';
import type { Change, Labels, Setting } from './change';
import type { TokenChange } from './consequences';
import type { Excerpt } from './word-diff';

/** Changes in words, for each format to dress. All text in here is plain. */
export interface Section {
  readonly title: string;
  readonly entries: readonly Entry[];
}

export interface Entry {
  readonly sign: '+' | '-' | '~';
  readonly summary: string;
  readonly excerpts: readonly Excerpt[];
  readonly change: Change;
}

const SIGNS = { added: '+', removed: '-' } as const;

/** The platforms' own words. */
export const TERMS = {
  states: {
    stage: 'State',
    start: 'Starting state',
    prompt: 'General prompt',
    tool: 'General tool',
  },
  flow: { stage: 'Node', start: 'Start node', prompt: 'Global prompt', tool: 'Tool' },
} as const;

type Terms = (typeof TERMS)[Dialect['kind']];

/** A section for the agent and for each component and stage that changed, then the findings. */
export function sectionsOf({ changes, kind }: Pick<AgentDiff, 'changes' | 'kind'>): Section[] {
  const sections = new Map<string, { title: string; entries: Entry[] }>();
  for (const change of changes) {
    const title = titleOf(change);
    const section = sections.get(title) ?? { title, entries: [] };
    section.entries.push(entryOf(change, TERMS[kind]));
    sections.set(title, section);
  }
  return [...sections.values()];
}

/** The cells of a row: the stage, before, after and the difference. */
export function tokenRow({
  state,
  label,
  from,
  to,
}: TokenChange): [string, string, string, string] {
  const difference = (to ?? 0) - (from ?? 0);
  return [
    label ?? state ?? '(single prompt)',
    from === null ? '' : formatCount(from),
    to === null ? '' : formatCount(to),
    `${difference < 0 ? '-' : '+'}${formatCount(Math.abs(difference))}`,
  ];
}

function titleOf(change: Change): string {
  const { kind, state, label, componentLabel } = change;
  if (kind === 'finding-added' || kind === 'finding-removed') {
    return kind === 'finding-added' ? 'New findings' : 'Findings that are gone';
  }
  if (state === undefined) {
    return componentLabel === undefined ? 'Agent' : `Component ${quote(componentLabel)}`;
  }
  const within = componentLabel === undefined ? '' : ` in ${quote(componentLabel)}`;
  return `${stageNoun(change)} ${quote(label ?? state)}${within}`;
}

/** By the change itself, since one version may have states and the other nodes. */
function stageNoun({ label }: Change): string {
  return TERMS[label === undefined ? 'states' : 'flow'].stage;
}

function entryOf(change: Change, terms: Terms): Entry {
  const changed = (summary: string, excerpts: readonly Excerpt[] = []): Entry => ({
    change,
    sign: '~',
    summary,
    excerpts,
  });
  const event = change.kind.endsWith('added') ? 'added' : 'removed';
  const whole = (summary: string, texts: readonly string[] = []): Entry => ({
    change,
    sign: SIGNS[event],
    summary,
    excerpts: texts.filter(Boolean).map((text) => [{ kind: 'same', text }]),
  });

  switch (change.kind) {
    case 'state-added':
    case 'state-removed':
      return whole(`${stageNoun(change)} ${event}`, [settingLines(change.settings), change.prompt]);
    case 'state-renamed': {
      const mentions =
        change.mentions > 0 ? `, with ${counted(change.mentions, 'mention')} in texts` : '';
      const [from, to] = [quote(change.from), quote(change.to)];
      const rename = change.label === undefined ? `Renamed from ${from}` : `Id: ${from} → ${to}`;
      return changed(rename + mentions);
    }
    case 'label-changed':
      return changed(change.from === null ? 'Given a name' : `Renamed from ${quote(change.from)}`);
    case 'starting-state-changed':
      return changed(`${terms.start}: ${endsOf(change)}`);
    case 'edge-redirected':
      return changed(`${edgeNoun(change)} redirected: ${endsOf(change)}`);
    case 'prompt-changed':
      return changed(
        (change.state === undefined ? terms.prompt : 'Prompt') + maskedNote(change.excerpts),
        change.excerpts,
      );
    case 'edges-reordered':
    case 'tools-reordered':
      return changed(
        `${change.kind === 'edges-reordered' ? 'Edges' : 'Tools'} reordered: now ${quoteList(change.toLabels ?? change.to)}`,
      );
    case 'finding-added':
    case 'finding-removed': {
      const place = change.state === undefined ? '' : ` in ${quote(change.label ?? change.state)}`;
      return whole(`${change.severity} ${change.rule}${place}: ${change.message}`);
    }
    case 'setting-changed':
    case 'edge-changed':
    case 'value-changed':
    case 'component-changed':
    case 'tool-changed': {
      const subject = `${subjectOf(change, terms)}: ${change.key}`;
      if (change.from === null || change.to === null) {
        return changed(`${subject} ${change.to === null ? 'unset' : 'set'}`, change.excerpts);
      }
      return changed(subject + maskedNote(change.excerpts), change.excerpts);
    }
    default:
      return whole(`${subjectOf(change, terms)} ${event}`, [settingLines(change.settings)]);
  }
}

export function settingLine({ key, text }: Setting): string {
  return `${key}: ${text}`;
}

function settingLines(settings: readonly Setting[] = []): string {
  return settings.map(settingLine).join('\n');
}

function subjectOf(change: Change, terms: Terms): string {
  const { kind, destination, value, tool, state, wrapper } = change;
  if (tool !== undefined) {
    return `${state === undefined ? terms.tool : 'Tool'} ${quote(tool)}`;
  }
  if (kind.startsWith('component')) {
    return 'Component';
  }
  if (destination === undefined) {
    return wrapper ? 'Wrapper setting' : 'Setting';
  }
  const way = `to ${quote(change.destinationLabel ?? destination)}`;
  if (value !== undefined) {
    return `Value ${quote(value)} on the edge ${way}`;
  }
  if (change.exit === undefined || destination !== '') {
    return `${edgeNoun(change)} ${way}`;
  }
  return change.role === undefined ? 'Unconnected edge' : edgeNoun(change);
}

function edgeNoun({ role }: Change): string {
  return role === undefined ? 'Edge' : `Edge ${quote(role)}`;
}

function endsOf({
  from,
  to,
  fromLabel,
  toLabel,
}: Labels & Record<'from' | 'to', string | null>): string {
  return `${nameOrNone(fromLabel ?? from)} → ${nameOrNone(toLabel ?? to)}`;
}

function maskedNote(excerpts: readonly Excerpt[]): string {
  return excerpts.length === 0 ? ' (secrets changed places)' : '';
}

function nameOrNone(name: string | null): string {
  return name === null ? 'none' : quote(name);
}
