import type { NoPicture, Picture } from '../../core/features/graph/report';

export type Message =
  | { readonly type: 'content'; readonly content: Content }
  | { readonly type: 'marks'; readonly marks: Marks };

/** With both a picture and a problem, the picture is the last good one. */
export interface Content {
  readonly uri: string;
  readonly picture?: Picture;
  readonly problem?: NoPicture;
  /** The ids of the nodes and edges that commands can work on. */
  readonly editable: readonly string[];
}

/** What is laid over the picture, by the ids of nodes and edges. */
export interface Marks {
  /** The node that the cursor is in, and the edge if it is in one. */
  readonly cursor: readonly string[];
  readonly route?: { readonly current?: string; readonly taken: readonly string[] };
  readonly covered?: readonly string[];
}

export type Intent =
  | { readonly type: 'reveal'; readonly id: string; readonly takesFocus: boolean }
  | { readonly type: 'rename'; readonly id: string }
  | { readonly type: 'add-state' | 'export' | 'hide-coverage' };

/** What a command of the context menu is given. */
export interface MenuContext {
  readonly webviewSection: 'state' | 'edge' | 'canvas';
  readonly uri: string;
  readonly id?: string;
}

/** What outlives the page, and a reload of the window. */
export interface PageState {
  readonly version: 1;
  readonly uri: string;
  readonly isCompact: boolean;
  /** Absent until the person pans or zooms: until then the picture keeps itself in view. */
  readonly camera?: Camera;
}

/** A point of the picture is on screen at `point * scale + (x, y)`. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}
