import type { Agent, Stage } from '../../model/agent';
import type { JsonString } from '../../syntax/json-string';
import { overlaps, touches, type Span } from '../../syntax/span';
import { counted, formatCount } from '../../syntax/wording';
import { costOfStage, type Cost } from '../../tokens/cost';
import type { CountTokens } from '../../tokens/counter';
import { STAGE_WORDS } from '../output/stage-words';
import { partLabels, tokensOfPrompt } from './prompt-parts';

export interface TokenHint {
  /** Before the prompt's opening quote, since its end is far out of sight. */
  readonly offset: number;
  readonly label: string;
  /** Markdown. */
  readonly tooltip: string;
}

const METHOD = 'Prompts: exact (o200k_base).  \nTools: estimated.  \nVariables are not filled in.';

export function tokenHints(agent: Agent, visible: Span, count: CountTokens): TokenHint[] {
  const isVisible = (prompt: JsonString | undefined): prompt is JsonString =>
    prompt !== undefined && touches(visible, prompt.span.start);
  const hints = agent.stages.flatMap((stage) =>
    overlaps(stage.node.span, visible) && isVisible(stage.prompt)
      ? stageHint(agent, stage, stage.prompt, count)
      : [],
  );
  return isVisible(agent.generalPrompt)
    ? [generalHint(agent, agent.generalPrompt, count), ...hints]
    : hints;
}

function generalHint(agent: Agent, prompt: JsonString, count: CountTokens): TokenHint {
  const cost = costOfStage(agent, undefined, count);
  return {
    offset: prompt.span.start,
    label: counted(cost.prompts.general, 'token'),
    tooltip: breakdown(
      agent,
      agent.stages.length > 0 ? `In every ${agent.dialect.stageNoun}` : 'The model sees',
      cost,
    ),
  };
}

function stageHint(agent: Agent, stage: Stage, prompt: JsonString, count: CountTokens): TokenHint {
  const cost = costOfStage(agent, stage, count);
  return {
    offset: prompt.span.start,
    label: `${counted(tokensOfPrompt(stage, cost, count), 'token')} · about ${formatCount(cost.total)} in all`,
    tooltip: breakdown(agent, 'The model sees here', cost),
  };
}

function breakdown({ dialect }: Agent, title: string, { prompts, tools, total }: Cost): string {
  const labels = partLabels(dialect.kind);
  const parts: [string, number][] = [
    [labels.general, prompts.general],
    ['General tools', tools.general],
    [labels.heading, prompts.heading],
    [labels.state, prompts.state],
    [labels.flex, prompts.flex],
    [labels.examples, prompts.examples],
    [`${STAGE_WORDS[dialect.kind].Stage} tools`, tools.state],
    [dialect.kind === 'flow' ? 'Edges and global nodes' : 'Transitions', tools.edge],
  ];
  return [
    `| ${title} | Tokens |`,
    '| :-- | --: |',
    ...parts
      .filter(([, tokens]) => tokens > 0)
      .map(([part, tokens]) => `| ${part} | ${formatCount(tokens)} |`),
    `| **Total** | **about ${formatCount(total)}** |`,
    ...(dialect.tokenLimit
      ? [`| ${dialect.label}'s limit | ${formatCount(dialect.tokenLimit)} |`]
      : []),
    '',
    METHOD,
  ].join('\n');
}
