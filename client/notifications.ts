/**
 * Text from a file or a model, made safe for a notification. VS Code turns `[label](command:…)`
 * in one into a link that runs the command, and offers no way to escape it.
 */
export function asPlainText(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}
