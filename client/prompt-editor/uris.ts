import * as vscode from 'vscode';
import { namingOf, type Anchor } from '../../core/features/prompts/anchor';
import { shorten } from '../../core/syntax/wording';
import { MODEL_VIEW_SCHEME, PROMPT_SCHEME } from '../../server/protocol/prompts';
import { asPlainText } from '../foreign-text';
import { fileNameOf } from '../workspace-files';

/** What a tab was opened for. It serves when nothing newer is remembered of the tab. */
export interface Origin {
  readonly file: vscode.Uri;
  readonly state: string | undefined;
}

const MAX_TITLE_LENGTH = 64;

/** `copy` tells apart tabs that would have the same name. */
export function promptUri(file: vscode.Uri, anchor: Anchor, copy: number): vscode.Uri {
  const { state } = anchor;
  const { words, title: name = words.GeneralPrompt } = namingOf(anchor);
  const title = name || `Unnamed ${words.stage}`;
  const details = { ...(state && { state: state.name }), ...(copy > 0 && { copy: String(copy) }) };
  return tabUri(PROMPT_SCHEME, file, title, details);
}

export function modelViewUri(file: vscode.Uri): vscode.Uri {
  return tabUri(MODEL_VIEW_SCHEME, file, 'Model view', {});
}

/** Nothing for a URI that is none of these. */
export function originOf({ scheme, path, query }: vscode.Uri): Origin | undefined {
  const details = new URLSearchParams(query);
  const file = details.get('file');
  const isOurs = [PROMPT_SCHEME, MODEL_VIEW_SCHEME].includes(scheme) && path.endsWith('.md');
  return isOurs && file !== null
    ? { file: vscode.Uri.parse(file), state: details.get('state') ?? undefined }
    : undefined;
}

/** The path shows in the tab and the breadcrumbs, and `/*.json/*.md` gives it its language. */
function tabUri(
  scheme: string,
  file: vscode.Uri,
  title: string,
  details: Record<string, string>,
): vscode.Uri {
  const folder = fileNameOf(file).replace(/(\.json)?$/i, '.json');
  // The editor's own notifications quote a tab's name.
  const name = asPlainText(shorten(title, MAX_TITLE_LENGTH)).replace(
    /[\\/\p{Cc}\p{Surrogate}]/gu,
    '_',
  );
  // The editor's messages quote the URI, so it is no more escaped than it must be.
  const query = new URLSearchParams({ file: file.toString(), ...details })
    .toString()
    .replace(/%2F|%3A/g, decodeURIComponent);
  return vscode.Uri.from({ scheme, path: `/${folder}/${name}.md`, query });
}
