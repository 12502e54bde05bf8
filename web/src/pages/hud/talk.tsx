import { useSignal } from '@preact/signals';
import type { ComponentChildren, RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Member } from '../../../../shared/protocol/protocol.ts';
import { colourOf } from '../../render/palette.ts';
import { ChatBox } from '../chat/box.tsx';
import { onChat } from '../chat/lines.ts';
import { ChatLog } from '../chat/log.tsx';
import { useRoom } from '../room/context.ts';
import type { Story } from './feed.ts';
import { useWatched } from './watched.ts';
import './talk.css';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';

const LINE_SHOWN_MS = 12_000;

/** The newest line comes first and is shown lowest, so the oldest are those that do not fit. */
export function FeedLines() {
  const { viewing } = useWatched();
  return (
    <ul class="feed" aria-label={t('What is happening')}>
      {viewing.feed.lines.value.toReversed().map(({ key, story }) => (
        <li key={key}>
          <StoryText story={story} />
        </li>
      ))}
    </ul>
  );
}

function StoryText({ story: { text, values, you } }: { story: Story }) {
  const coloured = (member: Member, children: ComponentChildren) => (
    <b style={{ color: colourOf(member) }}>{children}</b>
  );
  const shown = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === 'object' && 'name' in value
      ? coloured(value, <bdi translate={false}>{value.name}</bdi>)
      : value,
  ]);
  return (
    <Trans
      message={text}
      values={Object.fromEntries(shown)}
      tags={you && { b: (word: ComponentChildren) => coloured(you, word) }}
    />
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
        // translators: Enter is the key. Keep it short.
        placeholder={talking.value ? undefined : t('Enter to chat')}
        onDone={() => (document.activeElement as HTMLElement | null)?.blur()}
      />
    </div>
  );
}
