export const EXIT_FINE = 0;
/** Errors were found, or a test or a chat failed. */
export const EXIT_FAILED = 1;
/** Bad usage, or a file that cannot be read. */
export const EXIT_USAGE = 2;

/** Ends the command with its message and exit code 2. */
export class UsageError extends Error {}
