/** What a page posts once it listens. VS Code drops messages that are sent before that. */
export const READY = 'ready';
