import { booleanAt, numberAt, stringAt, valueAt, type JsonNode } from '../../syntax/json-node';
import { parseJson } from '../../syntax/json-tree';
import { ShapeReader, syntaxProblems, type ShapeProblem } from '../../syntax/shape-reader';
import {
  BASELINE_VERSION,
  EMPTY_BASELINE,
  type Baseline,
  type Entry,
  type FileRecord,
} from './baseline';

export interface BaselineContent extends Baseline {
  /** At most one. A baseline that has it holds no files, and so hides nothing. */
  readonly problems: readonly ShapeProblem[];
}

export function readBaseline(text: string): BaselineContent {
  const tree = parseJson(text);
  const reader = new BaselineReader();
  const baseline = reader.read(tree.root);
  const [problem] = [...syntaxProblems(tree, 'The baseline is empty.'), ...reader.problems];
  return problem ? { ...EMPTY_BASELINE, problems: [problem] } : { ...baseline, problems: [] };
}

class BaselineReader extends ShapeReader {
  read(root: JsonNode | undefined): Baseline {
    const version = numberAt(root, 'version');
    if (version !== BASELINE_VERSION) {
      this.blame(
        valueAt(root, 'version') ?? root,
        version !== undefined && version > BASELINE_VERSION
          ? 'A newer release of Agent JSON wrote this baseline. Update to read it.'
          : `A baseline is an object with "version": ${BASELINE_VERSION}.`,
      );
    }
    return { files: this.list(root, 'files').map((file) => this.file(file)) };
  }

  private file(node: JsonNode): FileRecord {
    return {
      path: this.text(node, 'path'),
      ...(booleanAt(node, 'piped') && { piped: true }),
      findings: this.list(node, 'findings').map((finding) => this.entry(finding)),
    };
  }

  private entry(node: JsonNode): Entry {
    return {
      rule: this.text(node, 'rule'),
      state: stringAt(node, 'state')?.value,
      part: stringAt(node, 'part')?.value,
      about: this.text(node, 'about'),
      context: this.text(node, 'context'),
      message: this.text(node, 'message'),
    };
  }

  private list(owner: JsonNode | undefined, key: string): readonly JsonNode[] {
    const list = valueAt(owner, key);
    if (list?.kind === 'array') {
      return list.items;
    }
    this.blame(list ?? owner, `This needs "${key}", as a list.`);
    return [];
  }

  private text(owner: JsonNode, key: string): string {
    const string = stringAt(owner, key);
    if (!string) {
      this.blame(valueAt(owner, key) ?? owner, `This needs "${key}", as a string.`);
    }
    return string?.value ?? '';
  }
}
