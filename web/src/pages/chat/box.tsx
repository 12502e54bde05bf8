// The box under the chat log, with the emotes or, while a command is being typed, what may complete it.

import { useSignal } from '@preact/signals';
import type { RefObject } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { MAX_CHAT_LENGTH, MAX_TEXT_BYTES } from '../../../../shared/protocol/protocol.ts';
import { type Message, t } from '../../i18n/index.ts';
import { EMOTE_NAMES, EMOTES } from '../../render/palette.ts';
import { Icon } from '../parts/icon.tsx';
import { keepFocus, TextBox } from '../parts/text-box.tsx';
import { Name } from '../parts/who.tsx';
import { useRoom } from '../room/context.ts';
import { type Completion, completionsOf } from './completion.ts';
import { teamOf } from './draft.ts';

interface ChatBoxProps {
  box?: RefObject<HTMLInputElement | null>;
  placeholder?: string;
  /** Called after a line or an emote is sent, and for Enter in an empty box. */
  onDone?: () => void;
}

export function ChatBox({ box: given, placeholder = t('Say something'), onDone }: ChatBoxProps) {
  const { visit, session, roster, you } = useRoom();
  const { draft } = visit;
  const own = useRef<HTMLInputElement>(null);
  const box = given ?? own;
  const completions = useCompletions(box);
  const [team, empty] = [teamOf(you), draft.text.value === ''];

  useLayoutEffect(() => {
    if (!empty) box.current?.focus({ preventScroll: true });
  }, []);
  // With nothing written, Team means whichever team the player is in.
  useLayoutEffect(() => {
    if (empty && draft.team.value) draft.team.value = team;
  }, [team, empty]);

  const send = () => draft.send(session, you, roster.members) && onDone?.();
  const silenced = you.muted ? t('You are muted') : !roster.settings.chat && t('Emotes and /commands only');

  return (
    <div class="chat-box">
      {completions.list ?? <Emotes onDone={onDone} />}
      {/* The key keeps the list from being drawn into this element, which would take the focus from the box. */}
      <div key="box" class="row chat-entry">
        {(team > 0 || draft.team.value > 0) && (
          <button
            type="button"
            class="button small"
            title={t('Only your team reads it')}
            aria-pressed={draft.team.value > 0}
            onMouseDown={keepFocus}
            onClick={() => {
              draft.team.value = draft.team.value ? 0 : team;
            }}
          >
            {t('Team')}
          </button>
        )}
        <div class="row grow">
          <TextBox
            {...completions.boxProps}
            box={box}
            aria-label={t('Chat')}
            placeholder={silenced || placeholder}
            enterKeyHint="send"
            text={draft.text}
            characters={MAX_CHAT_LENGTH}
            bytes={MAX_TEXT_BYTES}
            onEnter={send}
          />
          <button
            type="button"
            class="button square"
            aria-label={t('Send')}
            onMouseDown={keepFocus}
            onClick={send}
          >
            <Icon name="send" />
          </button>
        </div>
      </div>
    </div>
  );
}

function Emotes({ onDone }: { onDone: (() => void) | undefined }) {
  const { session } = useRoom();
  return (
    <div class="emotes">
      {EMOTES.map((emote, index) => (
        <button
          key={emote}
          type="button"
          aria-label={t(EMOTE_NAMES[index] as Message)}
          // translators: The tooltip of an emote, with the digit key that sends it during a round.
          title={t('{emote} ({key} in a round)', {
            emote: EMOTE_NAMES[index] as Message,
            key: String(index + 1),
          })}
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
  );
}

/** The arrows mark a completion. Enter takes the marked one, and Tab that or else the first. */
function useCompletions(box: RefObject<HTMLInputElement | null>) {
  const { visit, session, roster, you, hosting } = useRoom();
  const others = roster.members.filter(({ id }) => id !== you.id);
  const offered = completionsOf(visit.draft.text.value, others, hosting, session.ruleCommands.value);
  const id = useId();
  // By its text, so that the mark stays on the same person as others come and go.
  const markedText = useSignal('');
  const marked = offered.findIndex(({ text }) => text === markedText.value);
  useLayoutEffect(() => {
    document.getElementById(`${id}-${marked}`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [marked]);

  const choose = (completion: Completion | undefined) => {
    if (completion) visit.draft.complete(completion);
    markedText.value = '';
    box.current?.focus();
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === 'ArrowDown') markedText.value = offered[(marked + 1) % offered.length]?.text ?? '';
    else if (event.key === 'ArrowUp') markedText.value = offered.at(Math.max(marked, 0) - 1)?.text ?? '';
    else if (event.key === 'Tab' && !event.shiftKey) choose(offered[Math.max(marked, 0)]);
    else if (event.key === 'Enter' && marked >= 0) choose(offered[marked]);
    else return;
    event.preventDefault();
  };

  if (offered.length === 0) return { list: null, boxProps: {} };
  return {
    boxProps: {
      onKey,
      'aria-autocomplete': 'list' as const,
      'aria-controls': id,
      ...(marked >= 0 && { 'aria-activedescendant': `${id}-${marked}` }),
    },
    list: (
      <div id={id} class="completions" role="listbox" aria-label={t('Completions')} tabIndex={-1}>
        {offered.map((completion, index) => (
          <button
            key={completion.text}
            id={`${id}-${index}`}
            type="button"
            role="option"
            class="button small"
            tabIndex={-1}
            aria-selected={index === marked}
            onMouseDown={keepFocus}
            onClick={() => choose(completion)}
          >
            <Name>{completion.label}</Name>
          </button>
        ))}
      </div>
    ),
  };
}
