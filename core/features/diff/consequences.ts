import type { Config } from '../../config/config';
import type { AgentFile } from '../../dialects/agent-file';
import { maskSecrets, secretsIn } from '../../dialects/secrets';
import type { Agent, Stage } from '../../model/agent';
import { stageAt } from '../../model/stages';
import type { Guarantee } from '../../model/guarantee';
import { checkFileFully } from '../../rules/check-file';
import type { Finding } from '../../rules/rule';
import { readJsonString } from '../../syntax/json-string';
import { lastIndexAtMost } from '../../syntax/sorted-search';
import { compareSpans, encloses, overlaps, touches, type Span } from '../../syntax/span';
import { costOfStage } from '../../tokens/cost';
import { loadCounter } from '../../tokens/load-counter';
import { breachChanges } from '../guarantees/changes';
import type { Change } from './change';
import { pairBy } from './pairing';

export interface Version {
  readonly file: AgentFile;
  readonly agent: Agent;
  /** There is no such file, and an agent with nothing in it stands in. */
  readonly isAbsent?: true;
}

/** About how many tokens the model sees in a state. Null where the state is not there. */
export interface TokenChange {
  /** Null for a single-prompt agent. */
  readonly state: string | null;
  /** Only for a node. */
  readonly label?: string;
  readonly from: number | null;
  readonly to: number | null;
}

/** Gives the name that a state of the old version has in the new one. */
export type NewName = (name: string) => string;

interface PlacedFinding {
  readonly finding: Finding;
  readonly state: string | undefined;
  /** The same in both versions, though lines move and the message may name other routes. */
  readonly identity: string;
}

export async function findingChanges(
  before: Version,
  after: Version,
  newName: NewName,
  config: Config,
  guarantees: readonly Guarantee[],
): Promise<Change[]> {
  const { added, removed } = pairBy(
    await placedFindings(before, newName, config),
    await placedFindings(after, (name) => name, config),
    (each) => each.identity,
  );
  const toChange = (
    kind: 'finding-added' | 'finding-removed',
    { finding, state }: Omit<PlacedFinding, 'identity'>,
  ): Change => ({
    kind,
    state,
    rule: finding.rule,
    severity: finding.severity,
    message: maskSecrets(finding.message),
  });
  const versions = { before: before.agent, after: after.agent, newName };
  const breaches = breachChanges(versions, after.isAbsent ? [] : guarantees, config);
  const broken = breaches.added.map((finding) => ({
    finding,
    state: stageAt(after.agent, finding.span.start)?.id,
  }));
  const mended = breaches.removed.map((finding) => {
    const stage = stageAt(before.agent, finding.span.start);
    return { finding, state: stage && newName(stage.id) };
  });
  return [
    ...[...broken, ...added].map((each) => toChange('finding-added', each)),
    ...[...mended, ...removed].map((each) => toChange('finding-removed', each)),
  ];
}

export async function tokenChanges(
  before: Agent,
  after: Agent,
  newName: NewName,
): Promise<TokenChange[]> {
  const count = await loadCounter();
  const totalsOf = (agent: Agent, nameOf: NewName): Map<string | null, number> =>
    new Map(
      (agent.stages.length > 0 ? agent.stages : [undefined]).map((stage) => [
        stage ? nameOf(stage.id) : null,
        costOfStage(agent, stage, count).total,
      ]),
    );
  const old = totalsOf(before, newName);
  const current = totalsOf(after, (name) => name);
  return [...new Set([...current.keys(), ...old.keys()])]
    .map((state) => ({ state, from: old.get(state) ?? null, to: current.get(state) ?? null }))
    .filter(({ from, to }) => (from ?? 0) !== (to ?? 0));
}

async function placedFindings(
  { file, agent }: Version,
  newName: NewName,
  config: Config,
): Promise<PlacedFinding[]> {
  const { text } = file.tree;
  const secrets = secretsIn(text);
  // A flow's components may stand before its own nodes.
  const stages = agent.stages.toSorted((one, other) =>
    compareSpans(one.node.span, other.node.span),
  );
  return (await checkFileFully(file, config)).map((finding) => {
    const { span } = finding;
    const nearest = stages[lastIndexAtMost(stages, span.start, (each) => each.node.span.start)];
    const holder = nearest?.key && touches(nearest.node.span, span.start) ? nearest : undefined;
    const state = holder && newName(holder.id);
    // A secret that was replaced by another is the same fault.
    const secret = secrets[lastIndexAtMost(secrets, span.end - 1, (each) => each.span.start)];
    const isSecret = secret !== undefined && overlaps(secret.span, span);
    // So is a fault of a node that has a new name.
    const isOnName = holder !== undefined && isOnNodeName(holder, span);
    const subject =
      isSecret || isOnName ? '' : newName(unescaped(text.slice(span.start, span.end)));
    return {
      finding,
      state,
      identity: JSON.stringify([finding.rule, finding.severity, state, subject]),
    };
  });
}

function isOnNodeName({ key, label }: Stage, span: Span): boolean {
  return key !== label && [key, label].some((name) => name && encloses(name.span, span));
}

function unescaped(written: string): string {
  return readJsonString(`"${written}"`, { start: 0, end: written.length + 2 }).value;
}
