import { Fragment, type RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { CallView } from '../../../core/chat/protocol';
import { CurrentActivity } from './activity';
import { Note } from './controls';
import { EntryRow } from './entry';
import { Reply } from './reply';

interface TranscriptProps {
  readonly call: CallView;
  readonly isWalk: boolean;
}

/** Nearer to the end than this, the view follows what arrives. */
const FOLLOWING_DISTANCE_PX = 40;

export function Transcript({ call, isWalk }: TranscriptProps) {
  const { blocks, divergence, activity } = call;
  const lastReply = blocks.findLast((block) => block.reply);
  const divergent = divergence && blocks.find(({ event }) => event >= divergence.event);
  const lastLine = blocks.findLast(({ entries }) => entries[0]?.kind === 'caller');
  const scroller = useFollowing(`${activity.kind} ${blocks.length}`, lastLine?.event, call);
  return (
    <section ref={scroller} class="scroller" tabIndex={0} aria-label="Conversation">
      <div class="column transcript">
        <div class="blocks" role="log">
          {blocks.map((block) => (
            <Fragment key={block.event}>
              {divergence && block === divergent && <Divergence message={divergence.message} />}
              {block.reply ? (
                <Reply block={block} call={call} isLast={block === lastReply} isWalk={isWalk} />
              ) : (
                block.entries.map((entry, index) => (
                  <EntryRow key={index} entry={entry} isPast={block.isPastFailure} />
                ))
              )}
              {block.broken?.map((message) => (
                <div key={message} class="notice">
                  <Note level="error">{message}</Note>
                </div>
              ))}
            </Fragment>
          ))}
        </div>
        {blocks.length === 0 && activity.kind === 'listening' && (
          <Note level="info">The agent waits for the caller to speak first.</Note>
        )}
        <CurrentActivity activity={activity} />
      </div>
    </section>
  );
}

function Divergence({ message }: { readonly message: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => ref.current?.scrollIntoView({ block: 'center' }), [message]);
  return (
    <div ref={ref} class="card">
      <Note level="warning">
        <strong>Today's file cannot follow the call from here.</strong> {message}
      </Note>
    </div>
  );
}

/** Keeps the end in view as the call goes on, unless the person has scrolled away to read. */
function useFollowing(
  progress: string,
  callerLine: number | undefined,
  { activity }: CallView,
): RefObject<HTMLElement> {
  const ref = useRef<HTMLElement>(null);
  const isFollowing = useRef(true);
  const follow = (): void => {
    if (isFollowing.current) {
      ref.current?.scrollTo({ top: ref.current.scrollHeight });
    }
  };
  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller) {
      return undefined;
    }
    let lastTop = scroller.scrollTop;
    scroller.onscroll = () => {
      const { scrollHeight, scrollTop, clientHeight } = scroller;
      const isNearEnd = scrollHeight - scrollTop - clientHeight < FOLLOWING_DISTANCE_PX;
      isFollowing.current = isNearEnd || (isFollowing.current && scrollTop >= lastTop);
      lastTop = scrollTop;
    };
    const resizing = new ResizeObserver(follow);
    resizing.observe(scroller);
    return () => resizing.disconnect();
  }, []);
  useLayoutEffect(() => {
    isFollowing.current = true;
  }, [callerLine]);
  useLayoutEffect(follow, [
    progress,
    callerLine,
    activity.kind === 'replying' && activity.text + (activity.wait ?? ''),
  ]);
  return ref;
}
