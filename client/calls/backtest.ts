import * as vscode from 'vscode';
import {
  backtestMarkdown,
  DEFAULT_LIMIT,
  describePlan,
  planBacktest,
  runBacktest,
} from '../../core/api/backtest';
import { titleOfStage } from '../../core/calls/wording';
import type { StageId } from '../../core/model/agent';
import type { ModelSource } from '../../core/remote/model-names';
import { formatCount } from '../../core/syntax/wording';
import { answerTo, askToPick, askToType } from '../ask';
import { textAtHead } from '../compare/git';
import { withoutIcons } from '../foreign-text';
import type { Models } from '../models';
import { FILE_MODEL_LABEL } from '../models/choice';
import { withCancel } from '../progress';
import type { Reports } from '../reports';
import { relativePathOf } from '../workspace-files';
import type { LoadedCalls } from './loaded-calls';
import { readingOptions } from './reading-progress';
import { trafficText } from './traffic';

const TITLE = 'Backtest';

/** Puts the logged moments of decision to a model again. Nothing is sent before the person agrees. */
export async function backtest(
  calls: LoadedCalls,
  models: Models,
  reports: Reports,
  stage?: StageId,
): Promise<void> {
  const { source, logs } = calls;
  const state = await chooseStage(calls, stage);
  const limit = await chooseLimit();
  const base = await chooseBase(source.uri);
  await requireModel(models);
  const { label, detail: host } = models.current;
  const isModelChosen = label !== FILE_MODEL_LABEL;

  await source.reopenIfClosed();
  const agentText = source.document?.getText() ?? '';
  const plan = await withCancel('Finding the moments of decision', (job) => {
    const options = { state, limit, base, isModelChosen, ...readingOptions(job) };
    return planBacktest(calls.files(), source.uri.toString(), logs.map(String), options);
  });
  if (plan.requestCount > 0) {
    const question = `Send callers' words to ${host}?`;
    const options = { modal: true, detail: `${describePlan(plan, host)}\n\nModel: ${label}` };
    await answerTo(vscode.window.showWarningMessage(question, options, 'Send'));
  }

  const modelFor = (agent: ModelSource) => {
    // Callers' words go only where the person agreed to send them.
    const port = models.current.detail === host ? models.portFor(agent) : undefined;
    if (!port) {
      throw new Error('The model was changed. Start the backtest again.');
    }
    return port;
  };
  const result = await withCancel(TITLE, ({ signal, report }) =>
    runBacktest(plan, modelFor, {
      signal,
      onWait: report,
      onProgress: ({ done, total, failed }) => {
        const failures = failed > 0 ? `, ${formatCount(failed)} failed` : '';
        report(`${formatCount(done)} of ${formatCount(total)}${failures}`, done / total);
      },
    }),
  );
  reports.show(TITLE, backtestMarkdown(result, relativePathOf), {
    uri: source.uri,
    text: agentText,
  });
}

/** The stage of the row that was clicked comes first. Nothing stands for all of them. */
async function chooseStage(
  { reading }: LoadedCalls,
  clicked?: StageId,
): Promise<StageId | undefined> {
  if (!reading?.result.report.routed) {
    return undefined;
  }
  const { agent, report } = reading.result;
  const stages = report.stages.filter((each) => each.isInFile && each.calls > 0);
  const items = [
    { label: `All ${agent.dialect.stageNoun}s`, id: undefined },
    ...stages.map((stage) => ({
      label: withoutIcons(titleOfStage(agent, stage)),
      description: trafficText(stage),
      id: stage.id,
    })),
  ];
  items.sort((one, other) => Number(other.id === clicked) - Number(one.id === clicked));
  const options = { title: TITLE, placeHolder: 'Where should the model decide again?' };
  return (await answerTo(askToPick(items, options))).id;
}

async function chooseLimit(): Promise<number> {
  const question = askToType({
    title: TITLE,
    prompt: 'At most how many moments of decision should be put to the model?',
    value: String(DEFAULT_LIMIT),
    validateInput: (typed) =>
      /^[1-9]\d*$/.test(typed.trim()) ? undefined : 'Give a whole number, from 1 up.',
  });
  return Number(await answerTo(question));
}

/** HEAD is offered only where Git has the file. */
async function chooseBase(agent: vscode.Uri): Promise<{ name: string; text: string } | undefined> {
  const text = await textAtHead(agent);
  if (typeof text !== 'string') {
    return undefined;
  }
  const items = [
    {
      label: 'Compare with HEAD',
      detail:
        "Asks under the committed file too, so that the model's own difference is not blamed on your edit.",
      base: { name: 'HEAD', text },
    },
    { label: 'Compare with the logs alone', detail: 'Takes fewer requests.', base: undefined },
  ];
  return (await answerTo(askToPick(items, { title: TITLE }))).base;
}

async function requireModel(models: Models): Promise<void> {
  const hasModel = () => models.current.kind !== 'walk';
  if (!hasModel()) {
    await models.pick();
  }
  if (!hasModel()) {
    throw new Error('A backtest needs a model. Choose one with Agent JSON: Select Model.');
  }
}
