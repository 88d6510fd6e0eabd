import { InvalidArgumentError, Option, type Command } from 'commander';
import { DEFAULT_TIMEOUT_SECONDS, isTimeout } from '../core/remote/deadlines';
import { baseUrlProblem } from '../core/remote/endpoint-url';
import { unlessBlank } from '../core/remote/environment';
import { ModelEndpoint } from '../core/remote/model-endpoint';
import type { ModelSource } from '../core/remote/model-names';
import type { ModelPort } from '../core/runtime/replies/model-port';
import { UsageError } from './failure';
import { proxyFetch } from './proxy-fetch';

export interface ModelOptions {
  readonly baseUrl?: string;
  readonly model?: string;
  readonly timeout?: number;
}

const OPENAI_URL = 'https://api.openai.com/v1';

const ABOUT_ENDPOINT =
  'an OpenAI-compatible endpoint (default: $OPENAI_BASE_URL, or OpenAI if $OPENAI_API_KEY is set)';

const WAYS_OUT = {
  key: 'Set OPENAI_API_KEY.',
  model: 'Name a model with --model.',
  timeout: 'If the model is only slow, raise --timeout.',
};

export function addModelOptions<C extends Command>(command: C, aboutEndpoint = ABOUT_ENDPOINT): C {
  modelOptions(aboutEndpoint).forEach((option) => command.addOption(option));
  return command;
}

export function modelOptions(aboutEndpoint = ABOUT_ENDPOINT): Option[] {
  const aboutTimeout = `the longest that a reply may take; a silence may last half of it (default: ${DEFAULT_TIMEOUT_SECONDS})`;
  return [
    new Option('--base-url <url>', aboutEndpoint),
    new Option('--model <name>', "the model to ask (default: the file's)"),
    new Option('--timeout <seconds>', aboutTimeout).argParser(parseTimeout),
  ];
}

/** Gives each agent its port. The ports share what they learn about the endpoint. */
export function modelPortsFrom(
  options: ModelOptions,
  environment = process.env,
): (agent: ModelSource) => ModelPort {
  const { model, timeout = DEFAULT_TIMEOUT_SECONDS } = options;
  const { baseUrl, key } = accessFrom(options, environment);
  const endpoint = new ModelEndpoint({ baseUrl, key, fetch: proxyFetch }, WAYS_OUT, () => timeout);
  return (agent) => (model ? endpoint.portForModel(model) : endpoint.portForFile(agent));
}

/** Where those ports send their requests. */
export function modelHostFrom(options: ModelOptions): string {
  return new URL(accessFrom(options, process.env).baseUrl).host;
}

function accessFrom({ baseUrl: given }: ModelOptions, environment: NodeJS.ProcessEnv) {
  const key = unlessBlank(environment.OPENAI_API_KEY);
  const baseUrl = given ?? unlessBlank(environment.OPENAI_BASE_URL) ?? (key && OPENAI_URL);
  if (baseUrl === undefined) {
    throw new UsageError(
      'No model to talk to. Pass --base-url with an OpenAI-compatible endpoint, such as ' +
        'http://localhost:11434/v1 for Ollama, or set OPENAI_API_KEY to use OpenAI.',
    );
  }
  const problem = baseUrlProblem(baseUrl);
  if (problem) {
    throw new UsageError(problem);
  }
  return { baseUrl, key };
}

function parseTimeout(text: string): number {
  const seconds = Number(text);
  if (!isTimeout(seconds)) {
    throw new InvalidArgumentError('Give a number of seconds above 0.');
  }
  return seconds;
}
