import type { Edited } from '../../core/api/edit/edit-agent';
import { didHarm, editLines } from '../../core/api/edit/report';
import { EXIT_FAILED } from '../failure';
import { printJson, printLines } from '../terminal';

export const EDIT_FORMATS = ['text', 'json'] as const;

export type EditFormat = (typeof EDIT_FORMATS)[number];

/** An edit that brings an error stays made, and the exit code says so. */
export function reportEdit(edited: Edited, format: EditFormat): void {
  if (format === 'json') {
    printJson(edited);
  } else {
    printLines(editLines(edited));
  }
  if (didHarm(edited)) {
    process.exitCode = EXIT_FAILED;
  }
}
