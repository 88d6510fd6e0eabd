import type { Picture } from '../../../core/features/graph/report';
import { counted, formatCount } from '../../../core/syntax/wording';
import { Icon, IconButton } from '../shared/icon';
import type { PageProps } from './page';

interface BarProps extends PageProps {
  readonly picture: Picture;
}

interface ToolbarProps extends BarProps {
  readonly zoom: (steps: number) => void;
  readonly fit: () => void;
}

export function Toolbar({ picture, preferences, prefer, post, zoom, fit }: ToolbarProps) {
  const { isCompact } = preferences;
  return (
    <div class="toolbar">
      <span class="summary muted">
        {counted(picture.stateCount, 'state')} · {counted(picture.edgeCount, 'edge')}
      </span>
      <IconButton icon="add" label="Add State" onClick={() => post({ type: 'add-state' })} />
      <IconButton icon="export" label="Export Graph" onClick={() => post({ type: 'export' })} />
      <span class="divider" />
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

export function Notices({ content, picture, marks: { covered }, post }: BarProps) {
  const { nodes, edges } = picture.graph;
  const shown = nodes.filter((node) => !node.isOutside && !node.isMissing);
  const isCovered = new Set(covered);
  const share = (items: readonly { id: string }[], noun: string): string =>
    `${formatCount(items.filter(({ id }) => isCovered.has(id)).length)} of ${counted(items.length, noun)}`;
  return (
    <div role="status">
      {content?.problem && (
        <p class="notice is-problem">
          <Icon name="warning" />
          <span class="text">{content.problem.reason} This is the last good picture.</span>
        </p>
      )}
      {picture.isPartial && (
        <p class="notice">
          <Icon name="info" />
          <span class="text">
            Showing the {counted(shown.length, 'state')} nearest to the current one. Click a state
            or move the cursor to see others.
          </span>
        </p>
      )}
      {covered && (
        <p class="notice">
          <Icon name="beaker" />
          <span class="text">
            Tests reach {share(shown, 'state')} and {share(edges, 'edge')}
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
