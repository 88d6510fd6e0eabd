/** Run after a refactor's edit, with the document's URI and the refactor's `focus`. */
export const SELECT_BLANKS_COMMAND = 'agentJson.selectBlanks';
