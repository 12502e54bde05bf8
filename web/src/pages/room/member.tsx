import { useSignal } from '@preact/signals';
import { MAX_CHAT_LENGTH, MAX_TEXT_BYTES, type Member, Mode } from '../../../../shared/protocol/protocol.ts';
import { TEAM_NAMES } from '../../render/palette.ts';
import { Icon } from '../parts/icon.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { Portrait } from '../parts/who.tsx';
import { count } from '../text.ts';
import { CommandButton, SeatButton, SheetButton, useInRound } from './actions.tsx';
import { isIgnored, toggleIgnored } from './chat-lines.ts';
import { useRoom } from './context.ts';

export function MemberTags({ member }: { member: Member }) {
  const { roster, you } = useRoom();
  const tags = [
    member.id === you.id && 'you',
    member.id === roster.host && 'host',
    member.bot && 'bot',
    !member.seated && 'watching',
    !member.bot && !member.connected && 'away',
    (member.muted || isIgnored(member)) && 'muted',
  ];
  return tags.filter(Boolean).map((tag) => (
    <span key={tag} class={`tag ${tag}`}>
      {tag}
    </span>
  ));
}

/** Everything that this player may do about one member. */
export function MemberOptions({ member }: { member: Member }) {
  const { roster, you, hosting } = useRoom();
  const { id } = member;
  // Another tab of the same browser is the same person.
  const other = member.person !== you.person && !member.bot;
  const inRound = useInRound();
  const movable =
    roster.settings.mode === Mode.Teams &&
    member.seated &&
    !member.bot &&
    !inRound &&
    (hosting || id === you.id);
  return (
    <div class="stack">
      <div class="row member-summary">
        <Portrait who={member} />
        <div>
          <p class="row wrap">
            <MemberTags member={member} />
            {member.level > 0 && <span class="tag">level {member.level}</span>}
          </p>
          <p class="quiet">
            {count(member.wins, 'win')} and {count(member.total, 'point')} in this room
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
                  Move to {team}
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
            Mute for me
          </button>
        )}
        {other && !roster.hosted && (
          <CommandButton verb="votekick" target={id} icon="leave">
            Vote to kick
          </CommandButton>
        )}
        {other && hosting && (
          <>
            <CommandButton verb={member.muted ? 'unmute' : 'mute'} target={id} icon="silent">
              {member.muted ? 'Unmute for all' : 'Mute for all'}
            </CommandButton>
            <SheetButton sheet={{ ask: 'host', about: id }} icon="crown">
              Make host
            </SheetButton>
            <SheetButton sheet={{ ask: 'kick', about: id }} icon="leave" class="danger">
              Kick
            </SheetButton>
            <SheetButton sheet={{ ask: 'ban', about: id }} icon="lock" class="danger">
              Ban from room
            </SheetButton>
          </>
        )}
      </div>
      {other && <Message verb="w" target={id} label="Whisper" placeholder="Only they will read it" />}
      {other && <Message verb="report" target={id} label="Report" placeholder="Tell the operator why" />}
    </div>
  );
}

function Message(props: { verb: string; target: number; label: string; placeholder: string }) {
  const { session, visit } = useRoom();
  const text = useSignal('');
  const send = () => {
    session.command(props.verb, props.target, text.value);
    visit.sheet.value = null;
  };
  return (
    <div class="row member-message">
      <TextBox
        aria-label={props.label}
        placeholder={props.placeholder}
        text={text}
        characters={MAX_CHAT_LENGTH}
        bytes={MAX_TEXT_BYTES}
        onEnter={send}
      />
      <button type="button" class="button" onClick={send}>
        {props.label}
      </button>
    </div>
  );
}
