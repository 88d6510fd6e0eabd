import { useErrorBoundary, useEffect } from 'preact/hooks';
import type { NoPicture } from '../../../core/features/graph/report';
import { Icon } from '../shared/icon';
import { Canvas } from './canvas';
import type { PageProps } from './props';

export function Page(props: PageProps) {
  const { content, post } = props;
  const [failure, retry] = useErrorBoundary() as [Error | undefined, () => void];
  // The next edit may well make a graph that can be drawn.
  useEffect(() => failure && retry(), [content]);

  if (failure) {
    const reason = `The graph could not be drawn: ${failure.message}`;
    return <Empty problem={{ reason, cause: 'no-agent' }} post={post} />;
  }
  if (content?.picture) {
    return <Canvas {...props} content={content} picture={content.picture} />;
  }
  return <Empty problem={content?.problem} post={post} />;
}

function Empty({ problem, post }: { problem: NoPicture | undefined; post: PageProps['post'] }) {
  return (
    <main class="empty">
      <Icon name={problem ? 'type-hierarchy-sub' : 'loading'} spins={!problem} />
      <p role="status">{problem?.reason ?? 'Reading the agent…'}</p>
      {problem?.cause === 'no-states' && (
        <button type="button" class="button" onClick={() => post({ type: 'add-state' })}>
          {problem.noun === 'node' ? 'Add Node' : 'Add State'}
        </button>
      )}
    </main>
  );
}
