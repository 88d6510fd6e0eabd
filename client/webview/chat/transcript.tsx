import { Fragment, type RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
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
  const { blocks, origin, divergence, focus, activity } = call;
  const lastReply = blocks.findLast((block) => block.reply);
  const divergent = divergence && blocks.find(({ event }) => event >= divergence.event);
  // A tool's result is drawn with the reply that called it.
  const focused = blocks.findLast(({ event }) => event <= (focus?.event ?? -1));
  const lastLine = blocks.findLast(({ entries }) => entries[0]?.kind === 'caller');
  const scroller = useFollowing(`${activity.kind} ${blocks.length}`, lastLine?.event, call);
  return (
    <section ref={scroller} class="scroller" tabIndex={0} aria-label="Conversation">
      <div class="column transcript">
        {origin && <Note level="info">{origin}</Note>}
        <div class="blocks" role="log">
          {blocks.map((block) => (
            <Fragment key={block.event}>
              {divergence && block === divergent && <Divergence message={divergence.message} />}
              <div class={block === focused ? 'block focused' : 'block'}>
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
              </div>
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
  return (
    <div class="card divergence">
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
  { activity, divergence }: CallView,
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
  // A log opens at the place that it was opened for.
  useLayoutEffect(() => {
    const place =
      ref.current?.querySelector('.focused') ?? ref.current?.querySelector('.divergence');
    if (place) {
      isFollowing.current = false;
      place.scrollIntoView({ block: 'center' });
    }
  }, [divergence?.message]);
  return ref;
}
