import type { CallsReport, CallSummary } from '../../calls/report';
import { summarise } from '../../calls/summarise';
import { tally } from '../../calls/tally';
import type { Agent } from '../../model/agent';
import { Utils } from 'vscode-uri';
import { stagesIn, type Guarantee } from '../../model/guarantee';
import { stageNamed } from '../../model/stages';
import { guaranteesIn } from '../../testfiles/read-guarantees';
import { isIntact } from '../../syntax/json-tree';
import { quote, quoteList } from '../../syntax/wording';
import type { Files } from '../files';
import { guaranteesAmong, GuaranteeFinder, testPathsBelow } from '../guarantee-finder';
import { readAgentFileAt, soundAgentAt } from '../read-agent';
import type { FoundTests } from '../tests-of-agent';
import { chooseCalls, type FoundCall, type ReadOptions } from './read-calls';

export interface AgentCalls {
  readonly agentPath: string;
  /** The text that the report's spans point into. */
  readonly agentText: string;
  readonly agent: Agent;
  readonly report: CallsReport;
}

export interface ReportOptions extends ReadOptions {
  /** Where else guarantees are sought, besides beside the agent. */
  readonly testFolders?: readonly string[];
}

/** Reads the logs once, and keeps only a summary of each call. Rejects if the agent cannot be read. */
export async function reportCalls(
  files: Files,
  agentPath: string,
  logPaths: readonly string[],
  options: ReportOptions = {},
): Promise<AgentCalls> {
  const file = await readAgentFileAt(files, agentPath);
  const agent = soundAgentAt(agentPath, file);
  const finder = new GuaranteeFinder(files, await testPathsBelow(files, options.testFolders));
  const tests = await finder.testsOf(agentPath);
  const guarantees = guaranteesAmong(tests);
  const keep = (found: FoundCall): CallSummary => summarise(found, agent, guarantees);
  const { kept, skipped, notes } = await chooseCalls(files, agent, logPaths, keep, options);
  const report = tally(agent, kept, {
    skipped,
    notes: [
      ...notes,
      ...tests.filter(hasFaultyGuarantee).map((each) => noteOn(files, each)),
      ...notesOnLostStages(agent, guarantees),
    ],
  });
  return { agentPath, agentText: file.tree.text, agent, report };
}

function hasFaultyGuarantee({ file }: FoundTests): boolean {
  return !isIntact(file.tree) || guaranteesIn(file).length < file.guarantees.length;
}

function noteOn(files: Files, { path }: FoundTests): string {
  const name = quote(Utils.basename(files.uriOf(path)));
  return `${name} has a mistake, so not all of its guarantees were checked.`;
}

function notesOnLostStages(agent: Agent, guarantees: readonly Guarantee[]): string[] {
  const named = guarantees.flatMap(({ subject, conditions }) => [
    ...(subject.kind === 'visit' ? [subject.name] : []),
    ...conditions.flatMap(stagesIn),
  ]);
  const lost = [...new Set(named)].filter((name) => !stageNamed(agent, name));
  return lost.length > 0
    ? [
        `What guarantees say of ${quoteList(lost, 3)} was not checked: the file has no such ${agent.dialect.stageNoun}.`,
      ]
    : [];
}
