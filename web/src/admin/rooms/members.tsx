import { isolate } from '../../i18n/index.ts';
import type { Details, Member } from '../../pages/api.gen.ts';
import { Who } from '../../pages/parts/who.tsx';
import { askBan } from '../moderation/ban-form.tsx';
import { ask, attempt } from '../parts/prompts.tsx';
import { RowButton } from '../parts/row-button.tsx';
import { Empty, ProfileId } from '../parts/view.tsx';
import { change } from '../session.ts';

/** People come before bots, and in order of arrival, so that a row stays under the pointer. */
export function Members({ room }: { room: Details }) {
  const members = [...room.players, ...room.spectators].toSorted((a, b) => Number(a.bot) - Number(b.bot));
  if (!members.length)
    return <Empty title="Nobody is here yet">A lobby that nobody joins is closed after a minute.</Empty>;
  return (
    <ul class="panel members" aria-label="Players and spectators">
      {members.map((member) => (
        <Row key={member.id} member={member} room={room} />
      ))}
    </ul>
  );
}

function Row({ member, room }: { member: Member; room: Details }) {
  const seated = room.players.includes(member);
  const tags = {
    host: member.host,
    bot: member.bot,
    operator: member.operator,
    watching: !seated,
    muted: member.muted,
    away: !member.connected,
  };
  const facts = [
    seated && `score ${member.score}`,
    member.pingMs > 0 && `${member.pingMs} ms`,
    member.address,
  ];
  return (
    <li>
      <div class="grow">
        <div class="row">
          <Who who={{ ...member, seated }} />
          {Object.entries(tags).map(
            ([tag, has]) =>
              has && (
                <span key={tag} class="tag">
                  {tag}
                </span>
              ),
          )}
        </div>
        <small class="quiet">{facts.filter(Boolean).join(' · ')}</small>
        {member.profile && (
          <small class="quiet below">
            <ProfileId id={member.profile} />
          </small>
        )}
      </div>
      {!member.bot && !member.operator && <Sanctions member={member} code={room.code} />}
    </li>
  );
}

function Sanctions({ member, code }: { member: Member; code: string }) {
  const name = isolate(member.name);
  // The id may pass to somebody else while the question is open.
  const act = (verb: string) =>
    change('POST', `rooms/${code}/players/${member.id}/${verb}?name=${encodeURIComponent(member.name)}`);
  const mute = () =>
    member.muted
      ? attempt(() => act('unmute'), `${name} may chat again.`)
      : attempt(() => act('mute'), `${name} is muted in this room.`);
  const kick = () =>
    ask({
      title: `Kick ${name}?`,
      verb: 'Kick',
      danger: true,
      children: <p>They leave the room now, and can join again. To keep them out, ban them.</p>,
      run: () => act('kick').then(() => `${name} was kicked.`),
    });
  const button = (verb: string, onClick: () => void, danger = false) => (
    <RowButton label={`${verb} ${member.name}`} danger={danger} onClick={onClick}>
      {verb}
    </RowButton>
  );
  return (
    <div class="row">
      {button(member.muted ? 'Unmute' : 'Mute', mute)}
      {button('Kick', kick)}
      {button('Ban', () => askBan(member), true)}
    </div>
  );
}
