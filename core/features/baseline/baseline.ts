/** The findings that a project has accepted. schemas/baseline.schema.json describes its file. */
export interface Baseline {
  readonly files: readonly FileRecord[];
}

export interface FileRecord {
  /** From the baseline's folder, with slashes. */
  readonly path: string;
  /** Set if the text came from stdin, so that no such file need exist. */
  readonly piped?: true;
  readonly findings: readonly Entry[];
}

/** Tells one finding from the others of its file, without a line or an offset. */
export interface Entry {
  readonly rule: string;
  /** The id of its state or node. */
  readonly state?: string;
  /** The name of its tool or scenario, or the id of its edge. */
  readonly part?: string;
  /** What is underlined or, if that is long, its key. */
  readonly about: string;
  /** A hash of the words around it, without the names among them. */
  readonly context: string;
  /** For whoever reviews the baseline. It plays no part in matching. */
  readonly message: string;
}

export const BASELINE_VERSION = 1;

export const EMPTY_BASELINE: Baseline = { files: [] };

/** `record` is the file's own so far, which may stand under an earlier path. */
export function withEntry(
  { files }: Baseline,
  record: FileRecord | undefined,
  path: string,
  entry: Entry,
): Baseline {
  const others = files.filter((each) => each !== record);
  return { files: [...others, { path, findings: [...(record?.findings ?? []), entry] }] };
}

/** The same findings always give the same text. `before` is the text that it replaces. */
export function printBaseline({ files }: Baseline, before = ''): string {
  const records = files
    .filter(({ findings }) => findings.length > 0)
    .map(({ path, piped, findings }) => ({ path, piped, findings: sortedBy(findings, orderOf) }));
  const content = { version: BASELINE_VERSION, files: sortedBy(records, ({ path }) => path) };
  const text = `${JSON.stringify(content, null, 2)}\n`;
  return before.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

function orderOf({ state, part, rule, about, context }: Entry): string {
  return [state, part, rule, about, context].join('\0');
}

/** By code units, which no locale changes. */
function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((first, second) => Number(first.key > second.key) - Number(first.key < second.key))
    .map(({ item }) => item);
}
