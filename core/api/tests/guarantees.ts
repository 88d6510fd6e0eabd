import { unknownNames } from '../../features/tests/unknown-names';
import { whyNeverApplies } from '../../guarantees/never-applies';
import { prove } from '../../guarantees/prove';
import type { Verdict } from '../../guarantees/verdict';
import { describeBreach, nameOfGuarantee } from '../../guarantees/wording';
import type { Agent } from '../../model/agent';
import { keyOfGuarantee, type Guarantee } from '../../model/guarantee';
import type { Inputs } from '../../symbols/variables/origins';
import { encloses, type Span } from '../../syntax/span';
import { quote } from '../../syntax/wording';
import type { TestFile, WrittenGuarantee } from '../../testfiles/test-file';
import type { Region } from '../region';
import type { TestResult } from './results';
import type { Suite } from './suite';

export interface GuaranteeResult extends Outcome {
  readonly file: string;
  readonly name: string;
  readonly region: Region;
  readonly written: WrittenGuarantee;
}

interface Judged extends Omit<GuaranteeResult, 'file' | 'region'> {
  readonly span: Span;
}

interface Outcome {
  /** `error`: it is not well formed, or names what the agent lacks. */
  readonly status: Verdict['status'] | 'error';
  /** Empty for a plain proof. */
  readonly message: string;
  /** The ids of the stages on the way to a breach. */
  readonly route: readonly string[];
}

export function hasFailed({ status }: Outcome): boolean {
  return status === 'broken' || status === 'error';
}

export function nameOfWritten(file: TestFile, written: WrittenGuarantee, agent?: Agent): string {
  const { guarantee, name } = written;
  return guarantee
    ? nameOfGuarantee(agent, guarantee)
    : (name?.value ?? `Guarantee ${file.guarantees.indexOf(written) + 1}`);
}

/** `results` are those of the agent's scenarios, in which the guarantees were watched. */
export function judgeGuarantees(
  suite: Suite,
  results: readonly TestResult[],
  inputs: Inputs,
): GuaranteeResult[] {
  return judge(suite, results, inputs).map(({ span, ...judged }) => ({
    file: suite.path,
    ...judged,
    region: suite.locate(span),
  }));
}

/** How each guarantee of a test file stands, by the agent's file alone. */
export function judgeOnPaper(file: TestFile, agent: Agent, inputs: Inputs): Judged[] {
  return judge({ file, agent, guarantees: file.guarantees }, [], inputs);
}

function judge(
  { file, agent, guarantees }: Pick<Suite, 'file' | 'agent' | 'guarantees'>,
  results: readonly TestResult[],
  inputs: Inputs,
): Judged[] {
  const unknown = guarantees.length > 0 ? unknownNames(file, agent, inputs) : [];
  return guarantees.map((written) => {
    const { node, guarantee, problems } = written;
    const wrongNames = unknown.filter(
      ({ isGuard, string }) => !isGuard && encloses(node.span, string.span),
    );
    // A variable may come with the call, so one that the agent lacks only gets a remark.
    const fault = problems[0] ?? wrongNames.find(({ kind }) => kind !== 'variable')?.report;
    const remark = fault ?? wrongNames[0]?.report;
    const judged = guarantee && outcomeOf(agent, guarantee, results, inputs);
    // To delete the state that has to come first breaks a guarantee, and also leaves a wrong name.
    const outcome: Outcome =
      judged && (!fault || judged.status === 'broken')
        ? { ...judged, message: [judged.message, remark?.message].filter(Boolean).join(' ') }
        : { status: 'error', message: fault?.message ?? '', route: [] };
    const { span } = fault ?? node;
    return { name: nameOfWritten(file, written, agent), ...outcome, span, written };
  });
}

/** What the file alone says. */
export function outcomeOnPaper(agent: Agent, guarantee: Guarantee, inputs?: Inputs): Outcome {
  const verdict = prove(agent, guarantee, inputs);
  if (verdict.status === 'broken') {
    const route = verdict.route.map(({ to }) => to);
    return { status: 'broken', message: describeBreach(agent, verdict), route };
  }
  const idle = whyNeverApplies(agent, guarantee);
  const reason = verdict.status === 'watched' ? verdict.reason : '';
  const message = idle ? `${idle}, so this guarantee can never apply.` : reason;
  return { status: verdict.status, message, route: [] };
}

function outcomeOf(
  agent: Agent,
  guarantee: Guarantee,
  results: readonly TestResult[],
  inputs: Inputs,
): Outcome {
  const onPaper = outcomeOnPaper(agent, guarantee, inputs);
  const key = keyOfGuarantee(guarantee);
  const [seen] = results.flatMap(({ name, failures, path }) =>
    failures
      .filter((failure) => failure.guarantee === key)
      .map(({ message }): Outcome => ({
        status: 'broken',
        message: `In ${quote(name)}: ${message}`,
        route: path,
      })),
  );
  return onPaper.status === 'broken' ? onPaper : (seen ?? onPaper);
}
