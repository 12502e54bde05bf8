import { useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import { colourOf } from '../../render/palette.ts';
import { ChatLog } from '../room/chat.tsx';
import { ChatBox } from '../room/chat-box.tsx';
import { onChat } from '../room/chat-lines.ts';
import { useRoom } from '../room/context.ts';
import { useWatched } from './watched.ts';
import './talk.css';

const LINE_SHOWN_MS = 12_000;

/** The newest line comes first and is shown lowest, so the oldest are those that do not fit. */
export function FeedLines() {
  const { viewing, you } = useWatched();
  return (
    <ul class="feed" aria-label="What is happening">
      {viewing.feed.lines.value.toReversed().map(({ key, story }) => (
        <li key={key}>
          {story.map((part, index) =>
            typeof part === 'string' ? (
              part
            ) : (
              <b key={part.id} style={{ color: colourOf(part) }}>
                <bdi translate={part.id === you}>
                  {part.id !== you ? part.name : index === 0 ? 'You' : 'you'}
                </bdi>
              </b>
            ),
          )}
        </li>
      ))}
    </ul>
  );
}

/** Chat in a round: the latest lines for a while, and the whole log while the box has the focus. */
export function Talk({ box }: { box: RefObject<HTMLInputElement | null> }) {
  const { session, visit } = useRoom();
  const talking = useSignal(visit.draft.text.peek() !== '');
  const firstFresh = useSignal((session.chat.peek().at(-1)?.key ?? 0) + 1);
  useEffect(
    () =>
      onChat(session, ({ key }) =>
        setTimeout(() => {
          firstFresh.value = key + 1;
        }, LINE_SHOWN_MS),
      ),
    [session],
  );
  return (
    <div
      class={talking.value ? 'talk open' : 'talk'}
      onFocusIn={() => {
        talking.value = true;
      }}
      onFocusOut={(event) => {
        talking.value = event.currentTarget.contains(event.relatedTarget as Node | null);
      }}
    >
      <ChatLog from={talking.value ? undefined : firstFresh.value} />
      <ChatBox
        box={box}
        placeholder={talking.value ? undefined : 'Enter to chat'}
        onDone={() => (document.activeElement as HTMLElement | null)?.blur()}
      />
    </div>
  );
}
