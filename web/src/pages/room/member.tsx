import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import {
  MAX_CHAT_LENGTH,
  MAX_NAME_LENGTH,
  MAX_TEXT_BYTES,
  type Member,
  Mode,
} from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import { TEAM_NAMES, teamName } from '../../render/palette.ts';
import { answerTo, isIgnored, onChat, toggleIgnored } from '../chat/lines.ts';
import { Icon } from '../parts/icon.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { Portrait } from '../parts/who.tsx';
import { CommandButton, DialogButton, SeatButton, useInRound } from './actions.tsx';
import { useRoom } from './context.ts';
import { isRoomBot } from './room-bot.ts';

export function MemberTags({ member }: { member: Member }) {
  const { roster, you } = useRoom();
  const tags = [
    // translators: A small tag beside the reader's own name.
    { look: 'you', label: msg('you'), shown: member.id === you.id },
    // translators: A small tag beside a name.
    { look: 'host', label: msg('host'), shown: member.id === roster.host },
    { look: 'bot', label: msg('bot'), shown: member.bot },
    // translators: A small tag beside a spectator's name.
    { look: 'watching', label: msg('watching'), shown: !member.seated && !member.screen },
    // translators: A small tag beside the name of a shared screen, such as a television.
    { look: 'watching', label: msg('screen'), shown: member.screen },
    // translators: A small tag beside the name of somebody whose connection is down.
    { look: 'away', label: msg('away'), shown: !isRoomBot(member) && !member.connected },
    // translators: A small tag beside the name of somebody whose chat is silenced.
    { look: 'muted', label: msg('muted'), shown: member.muted || isIgnored(member) },
  ];
  return tags
    .filter(({ shown }) => shown)
    .map(({ look, label }) => (
      <span key={look} class={`tag ${look}`}>
        {t(label)}
      </span>
    ));
}

/** Everything that this player may do about one member. */
export function MemberOptions({ member }: { member: Member }) {
  const { roster, you, hosting } = useRoom();
  const { id } = member;
  // Another tab of the same browser is the same person.
  const other = member.person !== you.person && !isRoomBot(member);
  const inRound = useInRound();
  const movable =
    roster.hosted &&
    roster.settings.mode === Mode.Teams &&
    member.seated &&
    !isRoomBot(member) &&
    !inRound &&
    (hosting || id === you.id);
  return (
    <div class="stack">
      <div class="row member-summary">
        <Portrait who={member} />
        <div>
          <p class="row wrap">
            <MemberTags member={member} />
            {member.level > 0 && roster.settings.profiles !== false && (
              <span class="tag">{t('level {level}', { level: member.level })}</span>
            )}
          </p>
          <p class="quiet">
            {t(
              '{wins, plural, one {# win} other {# wins}} and {points, plural, one {# point} other {# points}} in this room',
              { wins: member.wins, points: member.total },
            )}
          </p>
        </div>
      </div>
      <div class="menu">
        {id === you.id && <SeatButton />}
        {movable &&
          TEAM_NAMES.slice(0, roster.settings.teams).map(
            (team, index) =>
              index + 1 !== member.team && (
                <CommandButton key={team} verb="pick" target={id} text={String(index + 1)} icon="shuffle">
                  {t('Move to {team}', { team: teamName(index + 1) })}
                </CommandButton>
              ),
          )}
        {other && (
          <button
            type="button"
            class="button"
            aria-pressed={isIgnored(member)}
            onClick={() => toggleIgnored(member)}
          >
            <Icon name="silent" />
            {t('Mute for me')}
          </button>
        )}
        {other && !roster.hosted && (
          <CommandButton verb="votekick" target={id} icon="leave">
            {t('Vote to kick')}
          </CommandButton>
        )}
        {other && hosting && (
          <>
            <CommandButton verb={member.muted ? 'unmute' : 'mute'} target={id} icon="silent">
              {member.muted ? t('Unmute for all') : t('Mute for all')}
            </CommandButton>
            <DialogButton dialog={{ ask: 'host', about: id }} icon="crown">
              {t('Make host')}
            </DialogButton>
            <DialogButton dialog={{ ask: 'kick', about: id }} icon="leave" class="danger">
              {t('Kick')}
            </DialogButton>
            <DialogButton dialog={{ ask: 'ban', about: id }} icon="lock" class="danger">
              {t('Ban from room')}
            </DialogButton>
          </>
        )}
      </div>
      {/* translators: A verb, on a button: give a player another name. */}
      {hosting && id !== you.id && !isRoomBot(member) && (
        <Message verb="rename" target={id} label={t('Rename')} placeholder={t('Their new name')} />
      )}
      {/* translators: A verb, on a button. */}
      {other && roster.settings.chat && (
        <Message verb="w" target={id} label={t('Whisper')} placeholder={t('Only they will read it')} />
      )}
      {/* translators: A verb, on a button: tell the operator about a player. */}
      {other && (
        <Message verb="report" target={id} label={t('Report')} placeholder={t('Tell the operator why')} />
      )}
    </div>
  );
}

/** The dialog closes once the room has taken the text, so that one which is refused can be mended. */
function Message(props: { verb: string; target: number; label: string; placeholder: string }) {
  const { session, visit, you } = useRoom();
  const text = useSignal('');
  const waiting = useRef(false);
  useLayoutEffect(
    () =>
      onChat(session, (line) => {
        const answer = waiting.current && answerTo(props.verb, line, you.id);
        if (answer) waiting.current = false;
        if (answer === 'taken') visit.dialog.value = null;
      }),
    [session, you.id],
  );
  const send = () => {
    if (waiting.current) return;
    waiting.current = true;
    session.command(props.verb, props.target, text.value);
  };
  return (
    <div class="row member-message">
      <TextBox
        aria-label={props.label}
        placeholder={props.placeholder}
        text={text}
        characters={props.verb === 'rename' ? MAX_NAME_LENGTH : MAX_CHAT_LENGTH}
        bytes={MAX_TEXT_BYTES}
        onEnter={send}
      />
      <button type="button" class="button" onClick={send}>
        {props.label}
      </button>
    </div>
  );
}
