// The chat log and the box under it. The lobby, the round and the results each arrange these.

import { useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import {
  type Chat,
  ChatKind,
  MAX_CHAT_LENGTH,
  MAX_TEXT_BYTES,
} from '../../../../shared/protocol/protocol.ts';
import { colourOf, EMOTE_NAMES, EMOTES } from '../../render/palette.ts';
import { Icon } from '../parts/icon.tsx';
import { keepFocus, TextBox } from '../parts/text-box.tsx';
import { useRoom } from './context.ts';
import { isIgnored, isSpoken } from './ignored.ts';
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
      aria-label="Messages"
      tabIndex={from === undefined ? 0 : undefined}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        atEnd.current = scrollHeight - scrollTop - clientHeight < 24;
      }}
    >
      {lines.length === 0 && from === undefined && (
        <p class="quiet">Say hello, or type /help for commands.</p>
      )}
      {lines.map((line) => (
        <Line key={line.key} line={line} />
      ))}
    </div>
  );
}

function Line({ line }: { line: Chat }) {
  const { visit, roster } = useRoom();
  if (!isSpoken(line)) {
    return (
      <p class={line.kind === ChatKind.Notice ? 'quiet' : line.kind === ChatKind.Error ? 'error' : 'loud'}>
        {line.kind === ChatKind.Rule && <bdi class="tag">{line.name}</bdi>}
        <bdi>{line.text}</bdi>
      </p>
    );
  }
  const speaker = roster.members.find(({ id, name }) => id === line.from && name === line.name);
  return (
    <p class={line.kind === ChatKind.Action ? 'acted' : undefined}>
      {line.kind === ChatKind.Team && <span class="tag">team</span>}
      {/* The keyboard reaches the same dialog through the list of people. */}
      <b
        style={{ color: speaker?.seated ? colourOf(speaker) : undefined }}
        onPointerUp={() => {
          if (speaker) visit.sheet.value = speaker.id;
        }}
      >
        <bdi translate={false}>{line.name}</bdi>
      </b>{' '}
      {line.kind === ChatKind.Whisper && (
        <span class="tag">
          to <bdi translate={false}>{line.to}</bdi>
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

interface ChatBoxProps {
  box?: RefObject<HTMLInputElement | null>;
  placeholder?: string;
  /** Called after a line or an emote is sent, and for Enter in an empty box. */
  onDone?: () => void;
}

export function ChatBox({ box: given, placeholder = 'Say something', onDone }: ChatBoxProps) {
  const { visit, session, roster, you } = useRoom();
  const own = useRef<HTMLInputElement>(null);
  const box = given ?? own;
  const toTeam = useSignal(false);
  const inTeam = you.seated && you.team > 0;

  // The draft is kept on the visit, as a phase change replaces this component while the player types.
  useLayoutEffect(() => {
    if (visit.draft.peek()) box.current?.focus({ preventScroll: true });
  }, []);

  const send = () => {
    const text = visit.draft.value.trim();
    if (text && inTeam && toTeam.value && !text.startsWith('/')) session.command('team', 0, text);
    else if (text) session.say(text);
    visit.draft.value = '';
    onDone?.();
  };
  const silenced = you.muted ? 'You are muted' : !roster.settings.chat && 'Emotes and /commands only';

  return (
    <div class="chat-box">
      <div class="emotes">
        {EMOTES.map((emote, index) => (
          <button
            key={emote}
            type="button"
            aria-label={EMOTE_NAMES[index]}
            title={`${EMOTE_NAMES[index]} (${index + 1} in a round)`}
            onMouseDown={keepFocus}
            onClick={() => {
              session.command('emote', 0, String(index));
              onDone?.();
            }}
          >
            {emote}
          </button>
        ))}
      </div>
      <div class="row">
        {inTeam && (
          <button
            type="button"
            class="button small"
            title="Only your team reads it"
            aria-pressed={toTeam.value}
            onMouseDown={keepFocus}
            onClick={() => {
              toTeam.value = !toTeam.value;
            }}
          >
            Team
          </button>
        )}
        <TextBox
          box={box}
          aria-label="Chat"
          placeholder={silenced || placeholder}
          enterKeyHint="send"
          text={visit.draft}
          characters={MAX_CHAT_LENGTH}
          bytes={MAX_TEXT_BYTES}
          onEnter={send}
        />
        <button type="button" class="button square" aria-label="Send" onMouseDown={keepFocus} onClick={send}>
          <Icon name="send" />
        </button>
      </div>
    </div>
  );
}

export function ChatPanel() {
  return (
    <section class="panel chat">
      <h2>Chat</h2>
      <ChatLog />
      <ChatBox />
    </section>
  );
}
