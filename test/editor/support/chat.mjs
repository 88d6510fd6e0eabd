import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { onTestFinished } from 'vitest';
import { startModelServer } from '../../support/model-server';

/** A small agent whose one custom tool is at `toolUrl`. */
export function bakeryAgent(toolUrl = 'https://bakery.example/stock') {
  return {
    general_prompt: 'You answer for {{shop_name}}.',
    begin_message: 'Hello from {{shop_name}}.',
    general_tools: [{ type: 'end_call', name: 'end_call', description: 'Hang up.' }],
    starting_state: 'greeting',
    states: [
      {
        name: 'greeting',
        state_prompt: 'Learn what the caller wants.',
        edges: [
          {
            destination_state_name: 'ordering',
            description: 'The caller wants to order.',
            parameters: { type: 'object', properties: { item: { type: 'string' } } },
          },
        ],
      },
      {
        name: 'ordering',
        state_prompt: 'Take an order for {{item}}.',
        tools: [
          {
            type: 'custom',
            name: 'check_stock',
            description: 'Look up what is left.',
            url: toolUrl,
            response_variables: { left: 'count' },
          },
        ],
      },
    ],
  };
}

/** Starts a loopback endpoint for the rest of the test, and makes it the editor's model. */
export async function connectModel(editor, script) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  await editor.setSettings({ 'agentJson.model': { baseUrl: server.url, name: 'test-model' } });
  return server;
}

/** Opens the file, and then its chat by the button in the editor's title. */
export async function openChat(editor, fileName, agent = bakeryAgent()) {
  await editor.open(fileName, agent);
  await editor.page.getByRole('button', { name: 'Open Test Chat' }).click();
  return findChat(editor);
}

export async function findChat(editor) {
  return new ChatPage(await editor.webview('main.setup, main.call'));
}

class ChatPage {
  constructor(frame) {
    this.frame = frame;
  }

  button(name) {
    return this.frame.getByRole('button', { name, exact: true });
  }

  field(name) {
    return this.frame.getByRole('textbox', { name, exact: true });
  }

  /** Waits for `text` to be in the finished part of the conversation. */
  shows(text) {
    return this.frame.getByRole('log').getByText(text).first().waitFor();
  }

  /** All that was said, in order. */
  lines() {
    return this.frame.getByRole('log').locator('.speech').allTextContents();
  }

  currentState() {
    return this.frame.locator('[aria-current=step]').textContent();
  }

  async start({ state } = {}) {
    if (state) {
      await this.frame.getByLabel('Start in').selectOption(state);
    }
    await this.field('shop_name').fill('Crumbs');
    await this.field('shop_name').press('Enter');
    await this.shows('Hello from Crumbs.');
  }

  async say(text) {
    await this.button('Send (Enter)').waitFor();
    await this.field('Say something as the caller').fill(text);
    await this.field('Say something as the caller').press('Enter');
  }

  /** What axe finds wrong with the page as it stands. */
  async accessibilityFaults() {
    const axe = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
    await this.frame.evaluate(await readFile(axe, 'utf8'));
    const { violations } = await this.frame.evaluate('axe.run()');
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  }
}
