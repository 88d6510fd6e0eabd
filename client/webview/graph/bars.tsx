import type { ComponentChildren } from 'preact';
import type { View } from '../../../core/features/graph/arrange';
import { isFlowGraph, nounFor } from '../../../core/features/graph/graph';
import type { Picture } from '../../../core/features/graph/report';
import { counted, formatCount } from '../../../core/syntax/wording';
import { Icon, IconButton } from '../shared/icon';
import type { PageProps } from './props';

interface BarProps extends PageProps {
  readonly picture: Picture;
  readonly view: View;
}

interface ToolbarProps extends BarProps {
  readonly zoom: (steps: number) => void;
  readonly fit: () => void;
  /** The search box. */
  readonly children: ComponentChildren;
}

export function Toolbar(props: ToolbarProps) {
  const { picture, view, preferences, prefer, post, zoom, fit, children } = props;
  const { isCompact, asDashboard = false, showsNeighbours = false } = preferences;
  const { graph } = picture;
  const isFlow = isFlowGraph(graph);
  const hasPositions = graph.nodes.some((node) => node.position);
  return (
    <div class="toolbar">
      {children}
      <span class="summary muted">
        {counted(picture.stateCount, nounFor(graph))} · {counted(picture.edgeCount, 'edge')}
      </span>
      <IconButton
        icon="add"
        label={isFlow ? 'Add Node' : 'Add State'}
        onClick={() => post({ type: 'add-state' })}
      />
      <IconButton
        icon="export"
        label="Export Graph"
        onClick={() => post({ type: 'export', view })}
      />
      <span class="divider" />
      <IconButton
        icon="target"
        label="Neighbours Only (N)"
        pressed={showsNeighbours}
        onClick={() => prefer({ showsNeighbours: !showsNeighbours })}
      />
      {isFlow && (
        <IconButton
          icon="pinned"
          label={hasPositions ? 'Dashboard Positions' : 'Dashboard Positions (the file has none)'}
          pressed={asDashboard && hasPositions}
          disabled={!hasPositions}
          onClick={() => prefer({ asDashboard: !asDashboard, showsNeighbours: false })}
        />
      )}
      <IconButton
        icon="fold"
        label="Names Only"
        pressed={isCompact}
        onClick={() => prefer({ isCompact: !isCompact, camera: undefined })}
      />
      <IconButton icon="zoom-out" label="Zoom Out (-)" onClick={() => zoom(-1)} />
      <IconButton icon="zoom-in" label="Zoom In (+)" onClick={() => zoom(1)} />
      <IconButton icon="screen-full" label="Fit (0)" onClick={fit} />
    </div>
  );
}

export function Notices(props: BarProps & { readonly children: ComponentChildren }) {
  const { content, picture, view, marks, prefer, post, children } = props;
  const { covered } = marks;
  const { nodes } = picture.graph;
  const edges = picture.graph.edges.filter(({ kind }) => kind !== 'enter');
  const noun = nounFor(picture.graph);
  const centre = nodes.find(({ id }) => id === view.neighboursOf);
  const unplaced = nodes.filter((node) => !node.position && !node.isMissing).length;
  const shown = nodes.filter((node) => !node.isOutside && !node.isMissing);
  const countAt = (end: 'from' | 'to'): number =>
    edges.filter((edge) => edge[end] === centre?.id).length;
  const isCovered = new Set(covered);
  const share = (items: readonly { id: string }[], what: string): string =>
    `${formatCount(items.filter(({ id }) => isCovered.has(id)).length)} of ${counted(items.length, what)}`;
  return (
    <div role="status">
      {content?.problem && (
        <p class="notice is-problem">
          <Icon name="warning" />
          <span class="text">{content.problem.reason} This is the last good picture.</span>
        </p>
      )}
      {children}
      {picture.isPartial && (
        <p class="notice">
          <Icon name="info" />
          <span class="text">
            Showing the {counted(shown.length, noun)} nearest to the current one. Click a {noun}
            or move the cursor to see others.
          </span>
        </p>
      )}
      {centre && (
        <p class="notice">
          <Icon name="target" />
          <span class="text">
            <strong>{centre.label}</strong> has {counted(countAt('to'), 'edge')} in and{' '}
            {formatCount(countAt('from'))} out{picture.isPartial && ' in this part'}. Click a
            neighbour to go on from there.
          </span>
          <IconButton
            icon="close"
            label="Show All (N)"
            onClick={() => prefer({ showsNeighbours: false })}
          />
        </p>
      )}
      {view.asDashboard && !centre && unplaced > 0 && (
        <p class="notice">
          <Icon name="pinned" />
          <span class="text">The file gives no position for {counted(unplaced, 'node')}.</span>
        </p>
      )}
      {picture.isFlex && (
        <p class="notice">
          <Icon name="info" />
          <span class="text">In flex mode the model may also move where no edge leads.</span>
        </p>
      )}
      {covered && (
        <p class="notice">
          <Icon name="beaker" />
          <span class="text">
            Tests reach {share(shown, noun)} and {share(edges, 'edge')}
            {picture.isPartial && ' shown'}. The rest is dotted.
          </span>
          <IconButton
            icon="close"
            label="Hide Coverage"
            onClick={() => post({ type: 'hide-coverage' })}
          />
        </p>
      )}
    </div>
  );
}
