import type { RunEvent } from '../../core/runtime/log/events';
import { reasonsFor } from '../../core/runtime/log/describe-why';
import { titleOf, type NodeNames } from '../../core/runtime/log/node-names';
import { describeNotice } from '../../core/runtime/log/notices';
import type { Entry, Run, SettledCall } from '../../core/runtime/log/run';
import { RESULT_LABELS } from '../../core/runtime/tools/tool-port';
import { shorten } from '../../core/syntax/wording';
import {
  colors,
  isOutputTerminal,
  print,
  printable,
  printableLines,
  printLine,
  printProblem,
  printToStderr,
} from '../terminal';

export const CALLER_LABEL = 'Caller: ';
const AGENT_LABEL = 'Agent:  ';

/** Only we write at the left edge, so no reply can pass for a line of the caller. */
const INDENT = ' '.repeat(AGENT_LABEL.length);

/** The transcript has a tool's whole result. */
const MAX_RESULT_SHOWN = 300;

/** Writes the conversation to stdout as it grows, and remarks on it to stderr. */
export class Printer {
  private entriesShown = 0;
  private isStreaming = false;
  private isLineOpen = false;
  /** The word that is still arriving. A secret can be masked only once it is whole. */
  private unfinished = '';
  private model: string | undefined;

  constructor(
    private readonly isCallerTyping: boolean,
    private readonly hasLiveTools: boolean,
  ) {}

  /** Only a terminal gets a reply piece by piece. A pipe gets whole lines. */
  stream(piece: string): void {
    if (isOutputTerminal) {
      const words = (this.unfinished + piece).split(/(?<=\s)(?=\S)/);
      this.unfinished = words.pop() ?? '';
      this.printStreamed(words.join(''));
    }
  }

  showWait(reason: string | undefined): void {
    if (reason !== undefined) {
      this.closeLine();
      printNote(reason);
    }
  }

  show(event: RunEvent, run: Run): void {
    this.printStreamed(this.unfinished);
    this.unfinished = '';
    const wasStreamed = this.isStreaming;
    this.isStreaming = false;
    this.closeLine();
    if (event.type === 'started' && event.state !== undefined) {
      printAside(`[starts in ${titleOf(run.nodes, event.state)}]`);
    }
    const wasTyped = this.isCallerTyping && isOutputTerminal;
    for (const entry of run.entries.slice(this.entriesShown)) {
      const isReply = entry.kind === 'agent' && entry.source === 'model';
      if (!(isReply && wasStreamed) && !(entry.kind === 'caller' && wasTyped)) {
        printEntry(entry, run.nodes);
      }
      if (entry.kind === 'tool' && entry.result.source === 'not-run' && !this.hasLiveTools) {
        printNote('Give tools their results with --mocks FILE, or call them with --live-tools.');
      }
    }
    this.entriesShown = run.entries.length;
    const model = event.type === 'model-replied' ? event.exchange?.model : undefined;
    if (model && model !== this.model) {
      this.model = model;
      printNote(`Answered by ${model}.`);
    }
  }

  private printStreamed(text: string): void {
    if (text !== '') {
      const label = this.isStreaming ? INDENT : colors.bold(AGENT_LABEL);
      print((this.isLineOpen ? '' : label) + indented(text));
      this.isStreaming = true;
      this.isLineOpen = true;
    }
  }

  private closeLine(): void {
    if (this.isLineOpen) {
      printLine();
      this.isLineOpen = false;
    }
  }
}

export function printNote(note: string): void {
  printToStderr(`${INDENT}${printable(note)}\n`);
}

function printEntry(entry: Entry, nodes: NodeNames): void {
  switch (entry.kind) {
    case 'caller':
      printLine(CALLER_LABEL + indented(entry.text));
      break;
    case 'agent':
      printLine(colors.bold(AGENT_LABEL) + indented(entry.text.trim()));
      break;
    case 'move':
      printAside(
        `[${entry.state ? titleOf(nodes, entry.state) : ''} → ${titleOf(nodes, entry.to)}]`,
      );
      reasonsFor(entry, nodes).forEach((reason) => printAside(`  ${reason}`));
      printVariables(entry);
      break;
    case 'tool':
      printAside(describeCall(entry));
      printVariables(entry);
      break;
    case 'notice': {
      const hint = entry.notice.about === 'unfilled' ? ' Give values with --var name=value.' : '';
      const level = entry.level === 'warning' ? 'Warning: ' : '';
      printNote(level + describeNotice(entry.notice, nodes) + hint);
      reasonsFor(entry, nodes).forEach((reason) => printNote(`  ${reason}`));
      break;
    }
    case 'failure':
      printProblem(entry.message);
  }
}

function describeCall({ name, arguments: args, result }: SettledCall): string {
  const label = RESULT_LABELS[result.source];
  const call = `${name} ${args || '{}'}${label ? `, ${label}` : ''}`;
  return `[${call}] ${shorten(result.text, MAX_RESULT_SHOWN)}`.replace(/\s+/g, ' ');
}

function printVariables({ variables }: Pick<SettledCall, 'variables'>): void {
  for (const [name, value] of Object.entries(variables)) {
    printAside(`{{${name}}} = ${value}`);
  }
}

function printAside(text: string): void {
  printLine(INDENT + colors.cyan(printable(text)));
}

function indented(text: string): string {
  return printableLines(text).replaceAll('\n', `\n${INDENT}`);
}
