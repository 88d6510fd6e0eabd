import { propertiesOf, type JsonNode, type JsonProperty } from '../syntax/json-node';
import type { JsonString } from '../syntax/json-string';
import { isIntact, parseJson, type JsonTree } from '../syntax/json-tree';
import { nearestName } from '../syntax/nearest-name';
import { compareSpans, emptySpanAt, type Span } from '../syntax/span';
import { quote, quoteList } from '../syntax/wording';
import { SEVERITIES, type Config, type Level } from './config';
import { readGlob, type Glob } from './globs';

/** What a config file says, without the parts that are wrong. */
export interface ConfigContent {
  readonly base: Config;
  readonly ignore: readonly Glob[];
  readonly overrides: readonly Override[];
  readonly problems: readonly ConfigProblem[];
}

export interface Override extends Config {
  readonly files: readonly Glob[];
}

export interface ConfigProblem {
  readonly span: Span;
  readonly message: string;
  /** Whether a JSON service that has the config's schema would still miss it. */
  readonly isBeyondSchema?: boolean;
}

const LEVELS: readonly Level[] = [...SEVERITIES, 'off'];
const SETTING_KEYS = ['inputs', 'rules', 'billingTokens'];
const ROOT_KEYS = [...SETTING_KEYS, 'ignore', 'overrides'];
const OVERRIDE_KEYS = ['files', ...SETTING_KEYS];

export function readConfig(text: string, ruleIds: readonly string[]): ConfigContent {
  const tree = parseJson(text);
  const reader = new ConfigReader(ruleIds);
  const content = reader.read(tree.root);
  // What the parser guesses after a syntax error is worth using, but not worth blaming.
  const problems = [...syntaxProblems(tree), ...(isIntact(tree) ? reader.problems : [])];
  problems.sort((first, second) => compareSpans(first.span, second.span));
  return { ...content, problems };
}

function syntaxProblems({ text, refusal, problems: [first] }: JsonTree): ConfigProblem[] {
  if (refusal !== undefined || text.trim() === '') {
    const message = refusal ?? 'The config is empty. Write {} for the defaults.';
    return [{ span: emptySpanAt(0), message, isBeyondSchema: true }];
  }
  if (!first) {
    return [];
  }
  // The usual wording speaks of the platform, which never sees this file.
  const isComment = /^\/[/*]/.test(text.slice(first.span.start, first.span.end));
  const message = isComment ? 'JSON has no comments. Remove this one.' : first.message;
  return [{ span: first.span, message }];
}

type Values = ReadonlyMap<string, JsonNode | undefined>;

/** Keeps what is right and notes what is wrong. schemas/config.schema.json says the same. */
class ConfigReader {
  readonly problems: ConfigProblem[] = [];

  constructor(private readonly ruleIds: readonly string[]) {}

  read(root: JsonNode | undefined): Omit<ConfigContent, 'problems'> {
    const properties = this.properties(root, 'The config must be an object, such as {}.');
    const settings = properties.filter(({ key }) => key.value !== '$schema');
    const values = this.knownValues(settings, ROOT_KEYS);
    const overrides = this.items(
      values.get('overrides'),
      '"overrides" must be a list, such as [{ "files": ["sales/**"], "inputs": ["lead_id"] }].',
    );
    return {
      base: this.settings(values),
      ignore: this.globs(values.get('ignore'), 'ignore'),
      overrides: overrides.map((override) => this.override(override)),
    };
  }

  private override(node: JsonNode): Override {
    const properties = this.properties(node, 'An override must be an object with "files".');
    const values = this.knownValues(properties, OVERRIDE_KEYS);
    const isMisspelled = properties.some(({ key }) => nearestName(key.value, ['files']));
    if (node.kind === 'object' && !values.has('files') && !isMisspelled) {
      this.blame(node, 'This override lacks "files", the globs of the files that it applies to.');
    }
    return { files: this.globs(values.get('files'), 'files'), ...this.settings(values) };
  }

  private settings(values: Values): Config {
    return {
      inputs: this.inputs(values.get('inputs')),
      billingTokens: this.billingTokens(values.get('billingTokens')),
      rules: this.rules(values.get('rules')),
    };
  }

  private inputs(node: JsonNode | undefined): string[] | undefined {
    const fault = '"inputs" must be a list of names, such as ["customer_name"].';
    const names = this.strings(this.items(node, fault), fault).flatMap((name) => {
      if (/^[^{}]*$/.test(name.value) && name.value.trim() !== '') {
        return name.value.trim();
      }
      this.blame(name, 'An input is the name of a variable, written without braces.');
      return [];
    });
    return node?.kind === 'array' ? names : undefined;
  }

  private billingTokens(node: JsonNode | undefined): number | undefined {
    const count = node?.kind === 'literal' ? node.value : undefined;
    if (typeof count === 'number' && Number.isInteger(count) && count > 0) {
      return count;
    }
    this.blame(node, '"billingTokens" must be a whole number above 0, such as 4000.');
    return undefined;
  }

  private rules(node: JsonNode | undefined): Config['rules'] {
    const fault = '"rules" must be an object, such as { "unused-variable": "off" }.';
    const levels: Record<string, Level> = {};
    for (const { key, value } of this.properties(node, fault)) {
      const level = this.level(value);
      if (!this.ruleIds.includes(key.value)) {
        const advice = suggest(key.value, this.ruleIds) ?? 'Each finding shows the id of its rule.';
        const message = `There is no rule ${quote(key.value)}. ${advice}`;
        this.problems.push({ span: key.span, message, isBeyondSchema: true });
      } else if (level) {
        levels[key.value] = level;
      }
    }
    return levels;
  }

  private level(node: JsonNode | undefined): Level | undefined {
    const written = node?.kind === 'string' ? node.value : '';
    const level = LEVELS.find((each) => each === written);
    if (!level) {
      const advice = suggest(written, LEVELS) ?? `The levels are ${quoteList(LEVELS)}.`;
      this.blame(node, `This is not a level. ${advice}`);
    }
    return level;
  }

  private globs(node: JsonNode | undefined, key: string): Glob[] {
    const fault = `"${key}" must be a glob or a list of globs, such as ["drafts/**"].`;
    const items = node?.kind === 'string' ? [node] : this.items(node, fault);
    return this.strings(items, fault).flatMap(({ value, span }) => {
      const glob = readGlob(value);
      if ('fault' in glob) {
        this.problems.push({ span, message: glob.fault, isBeyondSchema: true });
        return [];
      }
      return glob;
    });
  }

  private knownValues(properties: readonly JsonProperty[], keys: readonly string[]): Values {
    for (const { key } of properties.filter((each) => !keys.includes(each.key.value))) {
      const advice = suggest(key.value, keys) ?? `The settings here are ${quoteList(keys)}.`;
      this.blame(key, `There is no setting ${quote(key.value)}. ${advice}`);
    }
    return new Map(properties.map(({ key, value }) => [key.value, value]));
  }

  private properties(node: JsonNode | undefined, fault: string): readonly JsonProperty[] {
    if (node?.kind !== 'object') {
      this.blame(node, fault);
      return [];
    }
    const counting = new Set(propertiesOf(node));
    for (const { key } of node.properties.filter((property) => !counting.has(property))) {
      this.blame(key, `${quote(key.value)} is set again further on. Keep one of them.`);
    }
    return [...counting];
  }

  private items(node: JsonNode | undefined, fault: string): readonly JsonNode[] {
    if (node?.kind !== 'array') {
      this.blame(node, fault);
      return [];
    }
    return node.items;
  }

  private strings(items: readonly JsonNode[], fault: string): JsonString[] {
    this.blame(
      items.find((item) => item.kind !== 'string'),
      fault,
    );
    return items.filter((item) => item.kind === 'string');
  }

  /** An absent value is never at fault, since every setting is optional. */
  private blame(node: JsonNode | undefined, message: string): void {
    if (node) {
      this.problems.push({ span: node.span, message });
    }
  }
}

function suggest(name: string, candidates: readonly string[]): string | undefined {
  const nearest = nearestName(name, candidates);
  return nearest && `Did you mean ${quote(nearest)}?`;
}
