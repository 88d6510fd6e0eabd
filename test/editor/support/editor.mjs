import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { glob } from 'tinyglobby';
import { ROOT } from '../../../scripts/tools.mjs';
import { DriverLink } from './driver-link.mjs';
import * as inHost from './host-actions.mjs';
import { BASE_SETTINGS } from './profile.mjs';
import { startSession, STEP_TIMEOUT } from './session.mjs';

const THEMES = {
  dark: { id: 'Dark Modern', className: 'vs-dark' },
  light: { id: 'Light Modern', className: 'vs' },
  'high-contrast': { id: 'Default High Contrast', className: 'hc-black' },
};

const LIGHTBULB_DELAYS = [250, 500];

/** Opens an empty workspace with the .vsix installed. `restricted` leaves it untrusted. */
export async function startEditor({ restricted = false } = {}) {
  const link = new DriverLink();
  const session = await startSession({ restricted, prepare: link.install.bind(link) });
  const editor = new Editor(session, link);
  try {
    await editor.openFolder();
  } catch (error) {
    await session.stop();
    throw error;
  }
  return editor;
}

/** VS Code in a browser. Set-up goes through its API; what is under test, through keys and clicks. */
class Editor {
  #link;
  #url;
  #userData;
  #viewport;
  #showsFolder = false;
  #changedSettings = new Set();

  constructor({ url, page, workspace, userData, stop }, link) {
    this.#url = url;
    this.#link = link;
    this.#userData = userData;
    this.#viewport = page.viewportSize();
    this.page = page;
    this.workspace = workspace;
    this.stop = stop;
  }

  /** Runs `action(vscode, ...args)` in the extension host. It cannot see the test's variables. */
  evaluate(action, ...args) {
    return this.#link.call(action, args);
  }

  /** Closes everything, empties the workspace and restores the settings. Secrets stay. */
  async reset() {
    await this.page.keyboard.press('Escape');
    await this.evaluate(inHost.closeEverything);
    const keys = [...this.#changedSettings];
    await this.evaluate(inHost.restoreSettings, keys, BASE_SETTINGS);
    this.#changedSettings.clear();
    for (const name of await readdir(this.workspace)) {
      await rm(this.path(name), { recursive: true });
    }
    await this.page.setViewportSize(this.#viewport);
    if (!this.#showsFolder) {
      await this.openFolder();
      await this.reset();
    }
  }

  /** Loads the window with the workspace's own folder. */
  async openFolder() {
    await this.#load({ folder: this.workspace });
    this.#showsFolder = true;
  }

  /** Until the next `reset`, loads the window with a `.code-workspace` file of this content. */
  async openWorkspace(content) {
    // The editor remembers tabs and trust by this path.
    const name = `${randomUUID()}.code-workspace`;
    await this.writeFile(name, content);
    this.#showsFolder = false;
    await this.#load({ workspace: this.path(name) });
    // VS Code's own fault, before any extension runs: it starts a remote workspace from a cache, and
    // drops the folders if it reads the file too soon (onWorkspaceConfigurationChanged). The first
    // load fills that cache.
    if ((await this.evaluate(inHost.folderCount)) < content.folders.length) {
      await this.reloadWindow();
    }
  }

  #load(query) {
    const address = `${this.#url}/?${new URLSearchParams(query)}`;
    return Promise.all([this.#link.nextConnection(), this.page.goto(address)]);
  }

  async reloadWindow() {
    await Promise.all([this.#link.nextConnection(), this.runCommand('Developer: Reload Window')]);
  }

  path(name) {
    return join(this.workspace, name);
  }

  /** Content that is not a string is written as JSON. */
  async writeFile(name, content) {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    await mkdir(dirname(this.path(name)), { recursive: true });
    await writeFile(this.path(name), text);
  }

  readFile(name) {
    return readFile(this.path(name), 'utf8');
  }

  /** All the unsaved text that a reload would bring back. */
  async backups() {
    const paths = await glob('User/Backups/**', { cwd: this.#userData, absolute: true });
    const texts = await Promise.all(paths.map((path) => readFile(path, 'utf8')));
    return texts.join('\n');
  }

  /** Opens a file of the workspace, after writing `content` to it if that is given. */
  async open(name, content) {
    if (content !== undefined) {
      await this.writeFile(name, content);
    }
    await this.evaluate(inHost.openFile, this.path(name));
    await this.textEditor(name).locator('.view-line').first().waitFor();
  }

  /** Changes a document, as typing in it would, and leaves the focus where it is. */
  replaceText(name, content) {
    const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
    return this.evaluate(inHost.replaceText, this.path(name), text);
  }

  textEditor(name) {
    return this.page.locator(`.monaco-editor[data-uri$="/${encodeURI(name)}"]`);
  }

  /** The active editor's text, saved or not. */
  text() {
    return this.evaluate((vscode) => vscode.window.activeTextEditor.document.getText());
  }

  /** The cursor's `{ line, column }` in the status bar. The API tells of a move before it is made. */
  async cursor() {
    const place = await this.statusBarItem(/Ln \d+, Col \d+/).textContent();
    const [line, column] = place.match(/\d+/g).map(Number);
    return { line, column };
  }

  goTo(line, column = 1) {
    return this.evaluate(inHost.moveCursor, { line, column });
  }

  /** Puts the cursor at the `$0` in `text`, or at its start. */
  goToText(text) {
    return this.evaluate(inHost.moveCursor, { text });
  }

  type(text) {
    return this.page.keyboard.type(text);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  async rename(newName) {
    await this.press('F2');
    await this.enterNewName(newName);
  }

  async enterNewName(newName) {
    await this.page.locator('.rename-box input.rename-input:focus').fill(newName);
    await this.press('Enter');
  }

  async save() {
    await this.press('ControlOrMeta+S');
    await this.page.locator('.editor-group-container.active .tab.active:not(.dirty)').waitFor();
  }

  /** Picks a command from the palette by its title, and does not wait for it to finish. */
  async runCommand(title) {
    await this.evaluate(inHost.executeCommand, 'workbench.action.quickOpen', `>${title}`);
    await this.pick(title);
  }

  /** Runs a command by its id and waits for its result. */
  executeCommand(id, ...args) {
    return this.evaluate(inHost.executeCommand, id, ...args);
  }

  /** The rows of the open quick pick. */
  quickPickItems() {
    return this.page.locator('.quick-input-list .monaco-list-row:visible');
  }

  pick(label) {
    return this.quickPickItems().filter({ hasText: label }).first().click();
  }

  /** Answers the dialog that asks for a file with one of the workspace. */
  async pickFile(name) {
    await this.quickPickItems().filter({ hasText: name }).first().waitFor();
    await this.page.locator('.quick-input-box input').fill(this.path(name));
    await this.press('Enter');
  }

  /** Picks from the open context menu by keys, since a fresh menu ignores a click. */
  async pickInMenu(label) {
    await this.page.getByRole('menuitem', { name: label }).hover();
    await this.press('Enter');
  }

  /** Takes the action that is `steps` below the first in the `quickFix` or `refactor` menu. */
  async takeCodeAction(menu, title, steps = 0) {
    await this.outlastLightbulb();
    await this.executeCommand(`editor.action.${menu}`);
    // The menu is worked by keys, since it ignores a pointer that has not moved over it.
    const focused = this.page.locator('.action-widget .focused');
    await focused.waitFor();
    for (let step = 0; step < steps; step++) {
      await this.press('ArrowDown');
    }
    await focused.filter({ hasText: title }).waitFor();
    await this.press('Enter');
  }

  /**
   * After a menu, VS Code's CodeActionModel puts off the lightbulb by two timers in a row. The second
   * cancels any menu that is loading by then, even for another file, and nothing shows that it is
   * due. A page's timers fire in order, so these come after those on a machine of any speed.
   */
  async outlastLightbulb() {
    for (const delay of LIGHTBULB_DELAYS) {
      await this.page.evaluate(
        (ms) => new Promise((done) => globalThis.setTimeout(done, ms)),
        delay,
      );
    }
  }

  /** The findings in each file whose path ends with `name`, as `severity code`. */
  problems(name) {
    return this.evaluate(inHost.problems, name);
  }

  /** Answers the input box whose title or prompt holds `question`. */
  async answer(question, text) {
    // One widget serves every question, and keeps the hidden text of those before.
    const box = this.page.locator('.quick-input-widget', {
      has: this.page.getByText(question).filter({ visible: true }),
      hasNot: this.quickPickItems(),
    });
    await box.locator('.quick-input-box input').fill(text);
    await this.press('Enter');
  }

  /** The editor shows three toasts in 800 ms, progress included. Only a test is fast enough for more. */
  makeRoomForToasts() {
    return setTimeout(850);
  }

  notification(text) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  statusBarItem(text) {
    return this.page.locator('.statusbar-item', { hasText: text });
  }

  /** Waits for the visible webview in which `selector` is visible, and gives its frame. */
  async webview(selector) {
    const deadline = Date.now() + STEP_TIMEOUT;
    while (Date.now() < deadline) {
      for (const frame of this.page.frames()) {
        // A frame that is being replaced cannot be asked.
        if (await showsInWebview(frame, selector).catch(() => false)) {
          return frame;
        }
      }
      // Playwright cannot wait across frames, so this polls.
      await setTimeout(100);
    }
    throw new Error(`No webview shows ${selector}`);
  }

  /** Changes user settings until the next `reset`. */
  setSettings(settings) {
    Object.keys(settings).forEach((key) => this.#changedSettings.add(key));
    return this.evaluate(inHost.updateSettings, settings);
  }

  /** @param {keyof typeof THEMES} name */
  async setTheme(name) {
    await this.setSettings({ 'workbench.colorTheme': THEMES[name].id });
    await this.page.locator(`.monaco-workbench.${THEMES[name].className}`).waitFor();
  }

  resize(width, height) {
    return this.page.setViewportSize({ width, height });
  }

  /** A relative path is taken from test-results/. */
  screenshot(path) {
    return this.page.screenshot({ path: resolve(ROOT, 'test-results', path) });
  }
}

async function showsInWebview(frame, selector) {
  const shell = frame.parentFrame();
  if (!shell?.parentFrame()) {
    return false;
  }
  const [content, container] = await Promise.all([frame.frameElement(), shell.frameElement()]);
  return (
    (await content.getAttribute('id')) === 'active-frame' &&
    (await container.isVisible()) &&
    frame.locator(selector).first().isVisible()
  );
}
