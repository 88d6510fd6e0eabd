import { statSync } from 'node:fs';
import { InvalidArgumentError, type Command } from 'commander';
import { GuaranteeFinder } from '../../core/api/guarantee-finder';
import { readAgentAt } from '../../core/api/read-agent';
import type { Agent } from '../../core/model/agent';
import { Conversation } from '../../core/runtime/conversation';
import type { Ports } from '../../core/runtime/drive';
import { messageOf } from '../../core/runtime/interruption';
import { startEvent } from '../../core/runtime/start';
import { runOf } from '../../core/runtime/log/step';
import type { Variables } from '../../core/runtime/variables/variables';
import type { Refusal } from '../../core/syntax/refusal';
import { Caller } from '../chat/caller';
import { openKeyboard } from '../chat/keyboard';
import { Printer } from '../chat/printer';
import { SIGNING_KEY_VARIABLE, toolPorts, type ToolOptions } from '../chat/tools';
import { transcriptWriter } from '../chat/transcript-file';
import { takeTurns } from '../chat/turns';
import { Watcher } from '../chat/watcher';
import { EXIT_FAILED, EXIT_USAGE, UsageError } from '../failure';
import { files } from '../files';
import { addModelOptions, modelPortsFrom, type ModelOptions } from '../model-options';
import { AGENT_ARGUMENT, filesWithStdin, STDIN } from '../stdin';
import { printProblem } from '../terminal';

interface ChatOptions extends ModelOptions, ToolOptions {
  readonly var?: Variables;
  readonly start?: string;
  readonly transcript?: string;
}

const HELP = `
Each line of piped input is one turn of the caller. On a terminal, Ctrl+C stops a
reply and Ctrl+D ends the chat. Saved edits to the file apply from the next reply.
With --live-tools, requests are signed if $${SIGNING_KEY_VARIABLE} is set.`;

export function register(program: Command): void {
  addModelOptions(program.command('chat'))
    .description('talk to the agent, as a caller would')
    .argument('<file>', AGENT_ARGUMENT)
    .option('--var <name=value>', 'give a variable its value (repeatable)', addVariable)
    .option('--start <state>', "the state or node to start in, by name or id (default: the file's)")
    .option('--mocks <file>', "tool results, from a test file or a list like Retell's tool_mocks")
    .option('--live-tools', 'call the URL of each custom tool that has no mock')
    .option('--transcript <out>', 'write the transcript to this file, as JSON')
    .addHelpText('after', HELP)
    .action(chat);
}

function addVariable(assignment: string, variables: Variables = {}): Variables {
  const [name = '', ...value] = assignment.split('=');
  if (name.trim() === '' || value.length === 0) {
    throw new InvalidArgumentError('Write it as name=value.');
  }
  return { ...variables, [name.trim()]: value.join('=') };
}

async function chat(path: string, options: ChatOptions): Promise<void> {
  const agent = await readAgentAt(filesWithStdin(), path);
  const caller = new Caller(path === STDIN ? openKeyboard() : process.stdin);
  try {
    const tools = await toolPorts(agent, options, caller);
    const { lacksEndpoint, latest, ...others } = agentAndModel(path, agent, options);
    const ports = { tools, ...others };
    const save = transcriptWriter(options.transcript, [path, options.mocks]);
    const inputs = await caller.completeInputs(agent, options.var ?? {}, options.start);
    if (!inputs) {
      return;
    }
    const started = startEvent(agent, { state: options.start, inputs });
    if ('reason' in started) {
      refuseToStart(`${path}: ${started.reason}`, options);
      return;
    }
    await save(runOf([started]));
    const printer = new Printer(caller.isTyping, options.liveTools === true);
    const watcher = new Watcher(path === STDIN ? [] : await new GuaranteeFinder(files).of(path));
    const conversation: Conversation = new Conversation([], (event, run) => {
      printer.show(event, run);
      watcher.check(latest(), conversation.events);
    });
    conversation.append(started);
    if (!(await takeTurns({ conversation, ports, caller, printer, save }))) {
      process.exitCode = lacksEndpoint() ? EXIT_USAGE : EXIT_FAILED;
    }
  } finally {
    caller.close();
  }
}

/** A wrong `--start` is bad usage. A wrong starting state is an error in the file. */
function refuseToStart(message: string, { start }: ChatOptions): void {
  if (start !== undefined) {
    throw new UsageError(message);
  }
  printProblem(message);
  process.exitCode = EXIT_FAILED;
}

/** Both follow the file as it is saved. A pipe can be read only once. */
function agentAndModel(
  path: string,
  first: Agent,
  options: ModelOptions,
): Pick<Ports, 'agent' | 'model'> & {
  readonly lacksEndpoint: () => boolean;
  readonly latest: () => Agent;
} {
  // A flow may get by without a model, so it lacks an endpoint only once it asks for one.
  const mayNeedNone = first.dialect.kind === 'flow' && options.baseUrl === undefined;
  let modelFor = mayNeedNone ? undefined : modelPortsFrom(options);
  const isFile = path !== STDIN && statSync(path).isFile();
  let latest = first;
  let wasAsked = false;
  return {
    lacksEndpoint: () => wasAsked && !modelFor,
    latest: () => latest,
    async agent() {
      const agent = isFile ? await readAgain(path) : first;
      latest = 'reason' in agent ? latest : agent;
      return agent;
    },
    model: {
      reply(request, replyOptions) {
        wasAsked = true;
        modelFor ??= modelPortsFrom(options);
        return modelFor(latest).reply(request, replyOptions);
      },
    },
  };
}

async function readAgain(path: string): Promise<Agent | Refusal> {
  try {
    return await readAgentAt(files, path);
  } catch (error) {
    return { reason: messageOf(error) };
  }
}
