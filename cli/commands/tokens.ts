import type { Command } from 'commander';
import { readAgentAt } from '../../core/api/read-agent';
import { distinctTitle, wordsOf } from '../../core/features/output/stage-words';
import { tokenReport, type TokenReport } from '../../core/features/tokens/token-report';
import type { Agent } from '../../core/model/agent';
import { formatCount } from '../../core/syntax/wording';
import { loadCounter } from '../../core/tokens/load-counter';
import { formatOption } from '../format-option';
import { AGENT_ARGUMENT, filesWithStdin } from '../stdin';
import { colors, nameInTable, printJson, printLine } from '../terminal';

export function register(program: Command): void {
  program
    .command('tokens')
    .description('count the tokens of each prompt, and what the model sees in each state or node')
    .argument('<file>', AGENT_ARGUMENT)
    .addOption(formatOption(['text', 'json']))
    .action(async (path: string, { format }: { format: string }) => {
      const agent = await readAgentAt(filesWithStdin(), path);
      const report = tokenReport(agent, await loadCounter());
      if (format === 'json') {
        printJson(report);
      } else {
        printTable(agent, report);
      }
    });
}

function printTable(agent: Agent, report: TokenReport): void {
  const { generalPrompt, limit, states } = report;
  const titles = agent.stages.map((stage) => distinctTitle(agent, stage));
  const about = (total: number): string => `about ${formatCount(total)}`;
  const rows = [
    {
      name: wordsOf(agent).GeneralPrompt,
      prompt: formatCount(generalPrompt),
      total: states.length === 0 ? about(report.total) : '',
    },
    ...states.map(({ prompt, total }, index) => ({
      name: nameInTable(titles[index] ?? ''),
      prompt: formatCount(prompt),
      total: about(total),
    })),
  ];
  const nameWidth = rows.reduce((widest, row) => Math.max(widest, row.name.length), 0);
  const line = (name: string, prompt: string, total: string): string =>
    `${name.padEnd(nameWidth)}  ${prompt.padStart(9)}  ${total.padStart(16)}`.trimEnd();

  printLine(colors.bold(line('', 'Prompt', 'Model sees')));
  for (const { name, prompt, total } of rows) {
    printLine(line(name, prompt, total));
  }
  if (limit !== null) {
    printLine(`\nThe platform's limit is ${formatCount(limit)} tokens.`);
  }
}
