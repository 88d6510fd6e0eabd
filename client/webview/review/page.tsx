import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Review } from '../../../core/features/review/review';
import type { Content, Intent } from '../../compare/protocol';
import { Icon } from '../shared/icon';
import { Header } from './header';
import { linkHandlers } from './links';
import { Picture } from './picture';
import { Sections, Tokens } from './report';

interface PageProps {
  readonly content: Content | undefined;
  readonly post: (intent: Intent) => void;
  /** Where the report opens. */
  readonly scrollTop: number;
  readonly onScroll: (top: number) => void;
}

export function Page(props: PageProps) {
  const { content, post } = props;
  if (!content?.review) {
    return <Empty content={content} post={post} />;
  }
  const { review, problem } = content;
  return (
    <main class="review" {...linkHandlers(post)}>
      <Header content={content} review={review} post={post} />
      <div role="status">
        {problem && (
          <p class="problem">
            <Icon name="warning" />
            <span>{problem} This is the last good comparison.</span>
          </p>
        )}
      </div>
      {review.changes.length > 0 ? (
        <Body {...props} review={review} />
      ) : (
        <div class={problem ? 'empty is-stale' : 'empty'}>
          <Icon name="check" />
          <p role="status">No changes.</p>
          <Notes notes={review.notes} />
        </div>
      )}
    </main>
  );
}

function Body({ content, review, scrollTop, onScroll }: PageProps & { readonly review: Review }) {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.scrollTo(0, scrollTop), []);
  return (
    <div
      class={content?.problem ? 'body is-stale' : 'body'}
      ref={body}
      onScroll={({ currentTarget }) => onScroll(currentTarget.scrollTop)}
    >
      <div class="report" id="changes" tabindex={-1}>
        <Notes notes={review.notes} />
        <Sections sections={review.changes} />
        <div id="findings" tabindex={-1}>
          <Sections sections={review.findings} />
        </div>
        {review.tokens.length > 0 && <Tokens rows={review.tokens} />}
      </div>
      {review.picture && <Picture {...review.picture} />}
    </div>
  );
}

function Notes({ notes }: Pick<Review, 'notes'>) {
  return (
    <>
      {notes.map((note) => (
        <p class="note">
          <Icon name="info" />
          <span>{note}</span>
        </p>
      ))}
    </>
  );
}

const WAYS_OUT = {
  file: { type: 'compare-with-file', label: 'Compare with File…' },
  platform: { type: 'compare-with-platform', label: 'Compare with Platform' },
} as const;

function Empty({ content, post }: Pick<PageProps, 'content' | 'post'>) {
  const problem = content?.problem;
  const { type, label } = WAYS_OUT[content?.state.isWithPlatform ? 'platform' : 'file'];
  return (
    <main class="empty no-review">
      <Icon name={problem ? 'diff' : 'loading'} spins={!problem} />
      <p role="status">{problem ?? 'Comparing…'}</p>
      {problem && (
        <button type="button" class="button" onClick={() => post({ type })}>
          {label}
        </button>
      )}
    </main>
  );
}
