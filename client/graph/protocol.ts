import type { View } from '../../core/features/graph/arrange';
import type { NoPicture, Picture } from '../../core/features/graph/report';
import type { Traffic } from '../../core/features/graph/traffic';

export type Message =
  | { readonly type: 'content'; readonly content: Content }
  | { readonly type: 'marks'; readonly marks: Marks }
  | { readonly type: 'show-neighbours'; readonly id: string };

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
  readonly traffic?: Traffic;
  /** The route that breaks a guarantee. The page chooses which. */
  readonly breach?: readonly string[];
}

export type Intent =
  | { readonly type: 'reveal'; readonly id: string; readonly takesFocus: boolean }
  | { readonly type: 'rename'; readonly id: string }
  | { readonly type: 'export'; readonly view: View }
  | { readonly type: 'add-state' | 'hide-coverage' | 'show-calls' };

/** What a command of the context menu is given. */
export interface MenuContext {
  readonly webviewSection: 'state' | 'edge' | 'canvas';
  readonly uri: string;
  readonly id?: string;
  /** Decides whether the menu speaks of nodes or of states. */
  readonly isFlow: boolean;
  /** Whether real calls came through the node. */
  readonly hasCalls?: boolean;
}

/** What outlives the page, and a reload of the window. */
export interface PageState {
  readonly version: 1;
  readonly uri: string;
  readonly isCompact: boolean;
  readonly asDashboard?: boolean;
  readonly hidesTraffic?: boolean;
  /** Whether only the chosen node and its neighbours are shown. */
  readonly showsNeighbours?: boolean;
  /** The node that was last clicked, found, or reached by the cursor or the chat. */
  readonly chosenId?: string;
  /** Absent until the person pans or zooms: until then the picture keeps itself in view. */
  readonly camera?: Camera;
}

/** A point of the picture is on screen at `point * scale + (x, y)`. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}
