import type { Agent } from '../model/agent';

/** As much of an agent as decides its model. */
export type ModelSource = Pick<Agent, 'model' | 'dialect'>;

const RELEASE_SUFFIX = /(-(preview|latest|\d{8}|\d{4}-\d\d-\d\d)|:latest)+$/;

export function fileModel(agent: ModelSource): string | undefined {
  return agent.model ?? agent.dialect.defaultModel;
}

/**
 * The offered model that a platform's name stands for. Platforms spell names their own way:
 * Retell's `claude-4.5-haiku` is Anthropic's `claude-haiku-4-5-20251001`.
 */
export function sameModelAmong(offered: readonly string[], name: string): string | undefined {
  const wanted = essence(name);
  return offered.includes(name) ? name : offered.find((each) => essence(each) === wanted);
}

/** The words in any order, then the version. */
function essence(name: string): string {
  const bare = name.slice(name.lastIndexOf('/') + 1).toLowerCase();
  const parts = bare.replace(RELEASE_SUFFIX, '').split(/[-._]/);
  const isNumber = (part: string) => /^\d+$/.test(part);
  const words = parts.filter((part) => !isNumber(part)).sort();
  const version = parts.filter(isNumber).join('.').replace(/\.0$/, '');
  return [...words, version].join(' ');
}
