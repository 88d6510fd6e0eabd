// All that we use of the SDK and of zod. The build makes it a file of its own, which the command
// line and the editor's server share, and which no other command loads.

export { McpServer, type CallToolResult, type ToolAnnotations } from '@modelcontextprotocol/server';
export { serveStdio } from '@modelcontextprotocol/server/stdio';
export { array, boolean, enum, int, strictObject, string, union } from 'zod';
export type { output, ZodObject } from 'zod';
