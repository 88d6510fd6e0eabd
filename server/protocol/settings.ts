/** Run after a fix that edits the config or the baseline, with that file's URI. */
export const SAVE_FILE_COMMAND = 'agentJson.saveFixedFile';
