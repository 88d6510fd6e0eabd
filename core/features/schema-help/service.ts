import type {
  CompletionItem,
  JSONWorkerContribution,
  SchemaConfiguration,
} from 'vscode-json-languageservice';
import { isParameterMap, SCHEMA_FILES, schemaFor } from '../../dialects/schemas';
import type { Agent } from '../../model/agent';
import { cachedPer } from '../../syntax/cached';
import type { JsonTree } from '../../syntax/json-tree';
import type { Span } from '../../syntax/span';
import { sliceAround } from './slice';

// The one place that knows vscode-json-languageservice. It sees a slice, never the whole file.

export interface SchemaSuggestion {
  readonly label: string;
  readonly isKey: boolean;
  readonly detail: string | undefined;
  readonly description: string | undefined;
  readonly span: Span;
  /** In the snippet syntax of LSP, indented with tabs. */
  readonly snippet: string;
}

export async function suggestFromSchema(
  tree: JsonTree,
  agent: Agent,
  offset: number,
): Promise<SchemaSuggestion[]> {
  const { library, service, slice, document, json } = await open(tree, agent, offset);
  const list = await service.doComplete(document, document.positionAt(slice.offset), json);
  return (list?.items ?? []).flatMap(({ label, kind, detail, documentation, textEdit }) => {
    if (!textEdit || !('range' in textEdit)) {
      return [];
    }
    const { start, end } = textEdit.range;
    return {
      label,
      isKey: kind === library.CompletionItemKind.Property,
      detail,
      description: typeof documentation === 'string' ? documentation : undefined,
      span: slice.spanInFile({ start: document.offsetAt(start), end: document.offsetAt(end) }),
      snippet: textEdit.newText,
    };
  });
}

/** What the schema says of the key at the cursor. */
export async function describeKey(
  tree: JsonTree,
  agent: Agent,
  offset: number,
): Promise<string | undefined> {
  const { service, slice, document, json } = await open(tree, agent, offset);
  const property = json.getNodeFromOffset(slice.offset)?.parent;
  const value = property?.type === 'property' ? property.valueNode : undefined;
  const matches = await service.getMatchingSchemas(document, json);
  return matches.find(({ node, schema }) => node === value && schema.description)?.schema
    .description;
}

async function open(tree: JsonTree, agent: Agent, offset: number) {
  const { library, service } = await serviceFor(schemaFor(agent));
  const slice = sliceAround(tree, agent.node, offset);
  const document = library.TextDocument.create('slice:/agent.json', 'json', 0, slice.text);
  return { library, service, slice, document, json: service.parseJSONDocument(document) };
}

const serviceFor = cachedPer(async (schema: object) => {
  const library = await import('vscode-json-languageservice');
  // Without a `schemaRequestService` it has no way to fetch.
  const service = library.getLanguageService({
    contributions: [NEW_PARAMETER],
    workspaceContext: { resolveRelativePath: uriOf },
  });
  const files = Object.entries(SCHEMA_FILES).map(([name, each]) => ({
    uri: uriOf(name),
    schema: each,
  }));
  const schemas = [{ uri: uriOf('agent'), fileMatch: ['*'], schema }, ...files];
  // It resolves references in place, and the shape checks read the same objects.
  service.configure({ schemas: schemas.map((each) => structuredClone<SchemaConfiguration>(each)) });
  return { library, service };
});

function uriOf(name: string): string {
  return `schema:/${name}`;
}

const PARAMETER: CompletionItem & { insertText: string } = {
  label: 'Parameter',
  documentation: 'A named value for the model to fill in.',
  insertText:
    '"${1:name}": {\n\t"type": "${2|string,number,integer,boolean|}",\n\t"description": "$3"\n}',
};

/** A schema can hold a snippet for a value, but none for a key together with its value. */
const NEW_PARAMETER: JSONWorkerContribution = {
  collectPropertyCompletions(_uri, path, _word, needsValue, isLast, collector) {
    if (needsValue && isParameterMap(path)) {
      collector.add({ ...PARAMETER, insertText: PARAMETER.insertText + (isLast ? '' : ',') });
    }
    return Promise.resolve();
  },
  collectValueCompletions: () => Promise.resolve(),
  collectDefaultCompletions: () => Promise.resolve(),
  getInfoContribution: () => Promise.resolve([]),
};
