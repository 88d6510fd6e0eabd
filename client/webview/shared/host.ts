import { READY } from './handshake';

/** A page's line to the extension. */
export interface Host<Message, Intent, Saved> {
  readonly post: (intent: Intent) => void;
  /** Starts listening, then asks the extension for what to draw. */
  readonly listen: (onMessage: (message: Message) => void) => void;
  /** What `save` was last given. It survives hiding the page and reloading the window. */
  readonly saved: () => Saved | undefined;
  /** A panel's serializer gets this value after a reload. */
  readonly save: (value: Saved) => void;
}

interface EditorApi<Saved> {
  postMessage(message: unknown): void;
  getState(): Saved | undefined;
  setState(value: Saved): void;
}

declare function acquireVsCodeApi<Saved>(): EditorApi<Saved>;

/** VS Code allows this once in a page. */
export function connectToHost<Message, Intent, Saved>(): Host<Message, Intent, Saved> {
  const api = acquireVsCodeApi<Saved>();
  return {
    post: (intent) => api.postMessage(intent),
    listen(onMessage) {
      window.addEventListener('message', (event: MessageEvent<Message>) => onMessage(event.data));
      api.postMessage(READY);
    },
    saved: () => api.getState(),
    save: (value) => api.setState(value),
  };
}
