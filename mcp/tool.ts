import { FileError, reasonOf } from '../core/api/files';
import { counted, shorten } from '../core/syntax/wording';
import type { Project } from './project';
import * as z from './sdk';
import type { CallToolResult, McpServer, ToolAnnotations } from './sdk';

export type Tool = (server: McpServer, project: Project) => void;

export interface Definition<Input extends z.ZodObject> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** Strict, since an argument that is misspelt and dropped would give a wrong answer. */
  readonly input: Input;
  readonly annotations: ToolAnnotations;
  /** How to get at what a long answer leaves out. */
  readonly wayToRest?: string;
  readonly maxLength?: number;
  /** Gives the lines of the answer, the most telling first. */
  readonly run: (
    input: z.output<Input>,
    project: Project,
    signal: AbortSignal,
  ) => Promise<string[]>;
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
export const ADDS: ToolAnnotations = { ...READS, readOnlyHint: false, destructiveHint: false };
export const EDITS: ToolAnnotations = { ...ADDS, destructiveHint: true };

export const AGENT_FILE = z.string().min(1).describe("The agent's JSON file.");
export const DRY_RUN = z.boolean().optional().describe('Say what would change, and write nothing.');

/** How many findings, guarantees or mentions the answer to an edit lists of each. */
export const MOST_EFFECTS = 12;

/** About 3,000 tokens. */
const MAX_LENGTH = 12_000;

/** Every answer and every error leaves through here, masked and then cut to length. */
export function defineTool<Input extends z.ZodObject>(definition: Definition<Input>): Tool {
  const { name, title, description, input, annotations, run } = definition;
  const inputSchema: z.ZodObject = input;
  return (server, project) => {
    const resultOf = (text: string, isError: boolean): CallToolResult => ({
      content: [{ type: 'text', text: cut(project.mask.apply(text), definition) }],
      isError,
    });
    server.registerTool(
      name,
      { title, description, inputSchema, annotations },
      async (given, call) => {
        try {
          const lines = await run(input.parse(given), project, call.mcpReq.signal);
          return resultOf(lines.join('\n'), false);
        } catch (error) {
          return resultOf(await describeError(error, project), true);
        }
      },
    );
  };
}

function cut(
  text: string,
  { maxLength = MAX_LENGTH, wayToRest = '' }: { maxLength?: number; wayToRest?: string },
): string {
  if (text.length <= maxLength) {
    return text;
  }
  const lineEnd = text.lastIndexOf('\n', maxLength);
  const kept = lineEnd > maxLength / 2 ? text.slice(0, lineEnd) : shorten(text, maxLength);
  const rest = text.slice(kept.length + 1).split('\n').length;
  return `${kept}\nLeft out: ${counted(rest, 'more line')}. ${wayToRest}`.trimEnd();
}

async function describeError(error: unknown, { files }: Project): Promise<string> {
  if (!(error instanceof FileError)) {
    return reasonOf(error);
  }
  const advice = ` Paths start at ${files.uriOf('.').fsPath}, and check with no arguments lists the agents there.`;
  return error.message + ((await files.kindOf(error.path)) === 'file' ? '' : advice);
}
