// The chat log. The lobby, the round and the results each arrange it with the box.

import { useLayoutEffect, useRef } from 'preact/hooks';
import { ChatKind } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { ruleName, serverText } from '../../i18n/server.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { ChatLine } from '../../play/session.ts';
import { colourOf, EMOTES } from '../../render/palette.ts';
import { keepFocus } from '../parts/text-box.tsx';
import { Name } from '../parts/who.tsx';
import { useRoom } from '../room/context.ts';
import { ChatBox } from './box.tsx';
import { isIgnored, isSpoken } from './lines.ts';
import './chat.css';

/** With `from`, it shows only the lines from that key on, and is not interactive. */
export function ChatLog({ from }: { from?: number }) {
  const { session } = useRoom();
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lines = session.chat.value.filter((line) => line.key >= (from ?? 0) && !isIgnored(line));
  useLayoutEffect(() => {
    if (log.current && (atEnd.current || from !== undefined))
      log.current.scrollTop = log.current.scrollHeight;
  });
  return (
    <div
      ref={log}
      class="chat-log"
      role="log"
      aria-label={t('Messages')}
      tabIndex={from === undefined ? 0 : undefined}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        atEnd.current = scrollHeight - scrollTop - clientHeight < 24;
      }}
    >
      {lines.length === 0 && from === undefined && (
        <p class="quiet">{t('Say hello, or type /help for commands.')}</p>
      )}
      {lines.map((line) => (
        <Line key={line.key} line={line} />
      ))}
    </div>
  );
}

function Line({ line }: { line: ChatLine }) {
  const { visit, roster } = useRoom();
  if (!isSpoken(line)) {
    return (
      <p class={line.kind === ChatKind.Notice ? 'quiet' : line.kind === ChatKind.Error ? 'error' : 'loud'}>
        {line.kind === ChatKind.Rule && <bdi class="tag">{ruleName(line)}</bdi>}
        <bdi>{serverText(line)}</bdi>
      </p>
    );
  }
  const theirs = roster.members.filter(({ person }) => person === line.person && person !== 0);
  const speaker = theirs.find(({ id }) => id === line.from) ?? theirs[0];
  return (
    <p class={line.kind === ChatKind.Action ? 'spoken acted' : 'spoken'}>
      {line.kind === ChatKind.Team && <span class="tag">{t('team')}</span>}
      {/* biome-ignore lint/a11y: the keyboard reaches the same dialog through the list of people */}
      <b
        style={{ color: speaker?.seated ? colourOf(speaker) : undefined }}
        onMouseDown={keepFocus}
        // Any earlier, and the tap's own click would land in the dialog.
        onClick={() => {
          if (speaker) visit.dialog.value = speaker.id;
        }}
      >
        <Name>{line.name}</Name>
      </b>{' '}
      {line.kind === ChatKind.Whisper && (
        <span class="tag">
          {/* translators: A tag on a whisper, with whom it is for. */}
          <Trans id="to {name}" values={{ name: <Name>{line.to}</Name> }} />
        </span>
      )}
      {line.kind === ChatKind.Emote ? (
        <span class="emote">{EMOTES[Number(line.text)]}</span>
      ) : (
        <bdi>{line.text}</bdi>
      )}
    </p>
  );
}

export function ChatPanel() {
  return (
    <section class="panel chat">
      <h2>{t('Chat')}</h2>
      <ChatLog />
      <ChatBox />
    </section>
  );
}
