import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { bikeShopForRetell, converted, exampleText } from './sources';

const FILE = join(import.meta.dirname, 'flows.ts').replaceAll('\\', '/');

/** The compiler's complaints about each flow as an argument of the SDK's `create`. */
function typeErrorsIn(flows) {
  const text = [
    "import type { ConversationFlowCreateParams as Flow } from 'retell-sdk/resources/conversation-flow';",
    ...flows.map((flow, index) => `export const flow${index}: Flow = ${JSON.stringify(flow)};`),
  ].join('\n');
  const options = {
    strict: true,
    types: [],
    lib: ['lib.es5.d.ts'],
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => (name === FILE ? text : readFile(name));
  const program = ts.createProgram([FILE], options, host);
  const source = program.getSourceFile(FILE);
  return program.getSemanticDiagnostics(source).map(({ start, messageText }) => ({
    flow: source.getLineAndCharacterOfPosition(start).line - 1,
    message: ts.flattenDiagnosticMessageText(messageText, ' '),
  }));
}

test("the converted examples have the types of Retell's SDK", async () => {
  const sources = [
    exampleText('clinic.agent.json'),
    bikeShopForRetell(),
    { general_prompt: 'Hi.' },
  ];
  const flows = (await Promise.all(sources.map(converted))).map(({ body }) => body);
  const wrong = { ...flows[0], start_speaker: 'nobody' };
  expect(typeErrorsIn([...flows, wrong])).toEqual([
    { flow: flows.length, message: expect.stringContaining('nobody') },
  ]);
});
