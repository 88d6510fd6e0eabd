import { CONFIG_FILE_NAME } from '../../config/config';
import { globFor } from '../../config/globs';
import { append, appendAt, setProperty, type Change } from '../../edits/change';
import { toEdits } from '../../edits/to-edits';
import type { Finding, RuleContext } from '../../rules/rule';
import { undeclaredInputs, undeclaredVariable } from '../../rules/variables/undeclared-variable';
import { spanOfUse } from '../../symbols/variables/uses';
import { objectsAt, valueAt, type JsonNode, type JsonObject } from '../../syntax/json-node';
import { parseJson } from '../../syntax/json-tree';
import { applyEdits } from '../../syntax/text-edit';
import { quote } from '../../syntax/wording';

export interface InputsFix {
  readonly title: string;
  /** All of the agent's undeclared inputs. */
  readonly names: readonly string[];
  /** Those of the given findings that it mends. */
  readonly findings: readonly Finding[];
}

/** Nothing unless one of the findings is about an input. */
export function inputsFixFor(
  context: Pick<RuleContext, 'agent' | 'config'>,
  given: readonly Finding[],
): InputsFix | undefined {
  const undeclared = given.filter(({ rule }) => rule === undeclaredVariable.id);
  const inputs = undeclared.length > 0 ? [...undeclaredInputs(context)] : [];
  const starts = new Set(inputs.flatMap(([, uses]) => uses.map((use) => spanOfUse(use).start)));
  const findings = undeclared.filter(({ span }) => starts.has(span.start));
  const names = inputs.map(([name]) => name);
  const what =
    names.length > 1
      ? `all ${names.length} inputs of this agent`
      : `the input ${quote(names.join())}`;
  return findings.length > 0
    ? { title: `Declare ${what} in ${CONFIG_FILE_NAME}`, names, findings }
    : undefined;
}

/**
 * The text of a sound config, or of a new one, in which the agent at `path` has these inputs too.
 * They go in an override for that file alone: at the top, they would hide other agents' findings of
 * the same names, and turn the rest into warnings.
 */
export function withInputs(
  config: string | undefined,
  path: string,
  names: readonly string[],
): string {
  const glob = globFor(path);
  const text = config ?? newConfigFor(glob);
  const { root } = parseJson(text);
  if (root?.kind !== 'object') {
    return text;
  }
  const own = objectsAt(root, 'overrides').findLast((each) => isOnly(glob, valueAt(each, 'files')));
  const changes = own
    ? addInputs(own, names)
    : appendAt(root, 'overrides', { files: [glob], inputs: names });
  return applyEdits(text, toEdits(text, root, changes));
}

/** What is added later follows this layout. */
function newConfigFor(glob: string): string {
  return `{\n  "overrides": [\n    {\n      "files": [${JSON.stringify(glob)}]\n    }\n  ]\n}\n`;
}

function isOnly(glob: string, files: JsonNode | undefined): boolean {
  const [first, ...others] = files?.kind === 'array' ? files.items : [files];
  return first?.kind === 'string' && first.value === glob && others.length === 0;
}

function addInputs(override: JsonObject, names: readonly string[]): readonly Change[] {
  const list = valueAt(override, 'inputs');
  return list?.kind === 'array'
    ? names.flatMap((name) => append(list, name))
    : setProperty(override, 'inputs', names);
}
