// Text from a file, a model or an endpoint, made to show as itself in the editor's own widgets.

/**
 * For a notification, and for the prompt and messages of an input box. These turn
 * `[label](command:…)` into a link that runs the command, and offer no way to escape it.
 */
export function asPlainText(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

/** For a quick pick, the status bar, a CodeLens or a test's label, which draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([a-z\d-]+(~[a-z]+)?\)/gi, '\\$&');
}
