export const tabText = (editor, scheme = 'agent-prompt') =>
  editor.evaluate(
    (vscode, scheme) =>
      vscode.window.visibleTextEditors
        .find(({ document }) => document.uri.scheme === scheme)
        ?.document.getText(),
    scheme,
  );

export const promptTab = (editor, title) =>
  editor.page.locator(`.monaco-editor[data-uri*="/${title}.md?"]`);

export const lens = (editor, title) =>
  editor.page.locator('.codelens-decoration a', { hasText: title });

export async function editPrompt(editor, state) {
  await editor.executeCommand('agentJson.editPrompt', null, state);
  await promptTab(editor, state).locator('.view-line').first().waitFor();
}
