import { counted, formatCount, quote, quoteList } from '../../syntax/wording';
import type { Change, Setting } from './change';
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

/** A section for the agent and for each state that changed, then the findings. */
export function sectionsOf(changes: readonly Change[]): Section[] {
  const sections = new Map<string, { title: string; entries: Entry[] }>();
  for (const change of changes) {
    const title = titleOf(change);
    const section = sections.get(title) ?? { title, entries: [] };
    section.entries.push(entryOf(change));
    sections.set(title, section);
  }
  return [...sections.values()];
}

/** The cells of a row: the state, before, after and the difference. */
export function tokenRow({ state, from, to }: TokenChange): [string, string, string, string] {
  const difference = (to ?? 0) - (from ?? 0);
  return [
    state ?? '(single prompt)',
    from === null ? '' : formatCount(from),
    to === null ? '' : formatCount(to),
    `${difference < 0 ? '-' : '+'}${formatCount(Math.abs(difference))}`,
  ];
}

function titleOf({ kind, state }: Change): string {
  if (kind === 'finding-added' || kind === 'finding-removed') {
    return kind === 'finding-added' ? 'New findings' : 'Findings that are gone';
  }
  return state === undefined ? 'Agent' : `State ${quote(state)}`;
}

function entryOf(change: Change): Entry {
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
      return whole(`State ${event}`, [change.prompt]);
    case 'state-renamed': {
      const mentions =
        change.mentions > 0 ? `, with ${counted(change.mentions, 'mention')} in texts` : '';
      return changed(`Renamed from ${quote(change.from)}${mentions}`);
    }
    case 'starting-state-changed':
      return changed(`Starting state: ${nameOrNone(change.from)} → ${nameOrNone(change.to)}`);
    case 'prompt-changed':
      return changed(
        (change.state === undefined ? 'General prompt' : 'Prompt') + maskedNote(change.excerpts),
        change.excerpts,
      );
    case 'edges-reordered':
    case 'tools-reordered':
      return changed(
        `${change.kind === 'edges-reordered' ? 'Edges' : 'Tools'} reordered: now ${quoteList(change.to)}`,
      );
    case 'finding-added':
    case 'finding-removed': {
      const place = change.state === undefined ? '' : ` in ${quote(change.state)}`;
      return whole(`${change.severity} ${change.rule}${place}: ${change.message}`);
    }
    case 'setting-changed':
    case 'edge-changed':
    case 'value-changed':
    case 'tool-changed': {
      const subject = `${subjectOf(change)}: ${change.key}`;
      if (change.from === null || change.to === null) {
        return changed(`${subject} ${change.to === null ? 'unset' : 'set'}`, change.excerpts);
      }
      return changed(subject + maskedNote(change.excerpts), change.excerpts);
    }
    default:
      return whole(`${subjectOf(change)} ${event}`, [change.settings.map(settingLine).join('\n')]);
  }
}

export function settingLine({ key, text }: Setting): string {
  return `${key}: ${text}`;
}

function subjectOf({ destination, value, tool, state, wrapper }: Change): string {
  if (tool !== undefined) {
    return `${state === undefined ? 'General tool' : 'Tool'} ${quote(tool)}`;
  }
  if (destination === undefined) {
    return wrapper ? 'Wrapper setting' : 'Setting';
  }
  return value === undefined
    ? `Edge to ${quote(destination)}`
    : `Value ${quote(value)} on the edge to ${quote(destination)}`;
}

function maskedNote(excerpts: readonly Excerpt[]): string {
  return excerpts.length === 0 ? ' (secrets changed places)' : '';
}

function nameOrNone(name: string | null): string {
  return name === null ? 'none' : quote(name);
}
