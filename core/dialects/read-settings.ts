import type { Agent, DefaultVariable } from '../model/agent';
import { toExactValue, writeJson } from '../syntax/exact-json';
import {
  isAbsentOrNull,
  objectsAt,
  propertiesOf,
  propertyOf,
  stringAt,
  valueAt,
  type JsonObject,
  type JsonProperty,
} from '../syntax/json-node';
import { KEYS } from './keys';
import { readTemplates, readTool, stringsIn, type ToolConventions } from './read-tool';
import { dialgemAgentAround } from './wrappers';

type Settings = Pick<Agent, 'preSessionTools' | 'defaults' | 'otherTemplates' | 'timeZone'>;

const TEMPLATE_SETTINGS = ['voicemail_message', 'voicemail_option', 'webhook_url'];

/** What states and flows have alike. An export keeps most of it beside the body, in a wrapper. */
export function readSettings(
  body: JsonObject,
  wrappers: readonly JsonObject[],
  conventions: ToolConventions,
): Settings {
  const holderOf = (key: string) => [body, ...wrappers].find((each) => propertyOf(each, key));
  const settingAt = (key: string) => valueAt(holderOf(key), key);
  const { preSessionTools, defaults } = KEYS;
  return {
    preSessionTools: objectsAt(holderOf(preSessionTools), preSessionTools).map((tool) =>
      readTool(tool, conventions),
    ),
    defaults: propertiesOf(
      valueAt(body, defaults) ?? valueAt(dialgemAgentAround(body, wrappers), defaults),
    ).map(readDefault),
    otherTemplates: [
      ...objectsAt(body, 'mcps').flatMap(readTemplates),
      ...TEMPLATE_SETTINGS.flatMap((key) => settingAt(key) ?? []).flatMap(stringsIn),
    ],
    timeZone: stringAt(holderOf('timezone'), 'timezone')?.value,
  };
}

function readDefault({ key, value }: JsonProperty): DefaultVariable {
  if (!value || isAbsentOrNull(value)) {
    return { name: key, value: undefined };
  }
  return {
    name: key,
    value: value.kind === 'string' ? value.value : writeJson(toExactValue(value)),
  };
}
