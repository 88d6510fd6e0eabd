import { isAbsentOrNull, type JsonNode, type JsonProperty } from '../syntax/json-node';
import { isIntact, parseJson } from '../syntax/json-tree';
import { nearestName } from '../syntax/nearest-name';
import {
  ShapeReader,
  suggest,
  syntaxProblems,
  type ShapeProblem,
  type Values,
} from '../syntax/shape-reader';
import { compareSpans } from '../syntax/span';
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

export type ConfigProblem = ShapeProblem;

const LEVELS: readonly Level[] = [...SEVERITIES, 'off'];
const SETTING_KEYS = ['inputs', 'rules', 'billingTokens'];
const ROOT_KEYS = [...SETTING_KEYS, 'ignore', 'overrides'];
const OVERRIDE_KEYS = ['files', ...SETTING_KEYS];

export function readConfig(text: string, ruleIds: readonly string[]): ConfigContent {
  const tree = parseJson(text);
  const reader = new ConfigReader(ruleIds);
  const content = reader.read(tree.root);
  // What the parser guesses after a syntax error is worth using, but not worth blaming.
  const problems = [
    ...syntaxProblems(tree, 'The config is empty. Write {} for the defaults.'),
    ...(isIntact(tree) ? reader.problems : []),
  ];
  problems.sort((first, second) => compareSpans(first.span, second.span));
  return { ...content, problems };
}

/** Keeps what is right and notes what is wrong. schemas/config.schema.json says the same. */
class ConfigReader extends ShapeReader {
  constructor(private readonly ruleIds: readonly string[]) {
    super();
  }

  read(root: JsonNode | undefined): Omit<ConfigContent, 'problems'> {
    const properties = this.properties(root, 'The config must be an object, such as {}.');
    const settings = properties.filter(({ key }) => key.value !== '$schema');
    const values = this.givenValues(settings, ROOT_KEYS);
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
    const values = this.givenValues(properties, OVERRIDE_KEYS);
    const isMisspelled = properties.some(({ key }) => nearestName(key.value, ['files']));
    if (node.kind === 'object' && !values.has('files') && !isMisspelled) {
      this.blame(node, 'This override lacks "files", the globs of the files that it applies to.');
    }
    return { files: this.globs(values.get('files'), 'files'), ...this.settings(values) };
  }

  /** `null` counts as absent, except for `files`, which an override cannot do without. */
  private givenValues(properties: readonly JsonProperty[], keys: readonly string[]): Values {
    const all = [...this.knownValues(properties, keys, 'setting')];
    return new Map(all.filter(([key, value]) => key === 'files' || !isAbsentOrNull(value)));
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
}
