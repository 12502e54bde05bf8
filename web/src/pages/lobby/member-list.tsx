// Who is here, in teams if there are any.

import { type Member, Mode } from '../../../../shared/protocol/protocol.ts';
import { formatNumber, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { TEAM_NAMES, teamColour, teamName } from '../../render/palette.ts';
import { WaitingBar } from '../host/waiting-bar.tsx';
import { Icon } from '../parts/icon.tsx';
import { Badge, Portrait, Who } from '../parts/who.tsx';
import { CommandButton, SeatButton, TeamButtons, unseen } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';
import { MemberTags } from '../room/member.tsx';
import { isRoomBot } from '../room/room-bot.ts';
import './member-list.css';

/** Past this many, the portraits shrink. */
const CROWD = 11;

export function MemberList() {
  const { roster, hosting, you, visit } = useRoom();
  const { settings } = roster;
  const seated = roster.members
    .filter((member) => member.seated)
    .sort((a, b) => Number(a.bot) - Number(b.bot));
  const watchers = roster.members.filter((member) => !member.seated);
  const people = seated.filter((member) => !isRoomBot(member)).length;
  const inTeams = settings.mode === Mode.Teams;
  const open = (dialog: number | 'invite') => () => {
    visit.dialog.value = dialog;
  };

  return (
    <section
      class={`panel member-list stack${seated.length > (inTeams ? CROWD / 2 : CROWD) ? ' crowded' : ''}`}
    >
      <div class="row wrap">
        <h2 class="grow">
          {t('Lanterns')}{' '}
          <span class="quiet" dir="ltr">
            {formatNumber(people)}/{formatNumber(settings.seats)}
          </span>
        </h2>
        {(you.seated || hosting) && <SeatButton class="small" />}
      </div>

      <WaitingBar />

      <div class={inTeams ? 'seating teams' : 'seating'}>
        {inTeams ? (
          TEAM_NAMES.slice(0, settings.teams).map((name, index) => (
            <Team key={name} team={index + 1} members={seated.filter(({ team }) => team === index + 1)} />
          ))
        ) : (
          <ul class="cards">
            {seated.map((member) => (
              <Card key={member.id} member={member} />
            ))}
            {people < settings.seats && (
              <li>
                <button type="button" class="card vacant" onClick={open('invite')}>
                  <Icon name="link" />
                  {t('Invite a friend')}
                </button>
              </li>
            )}
          </ul>
        )}
      </div>

      {hosting && inTeams && (
        <div class="row wrap">
          <TeamButtons class="small grow" />
        </div>
      )}

      {watchers.length > 0 && (
        <div class="row wrap watchers">
          <span class="quiet">{t('Watching')}</span>
          {watchers.map((member) => (
            <button key={member.id} type="button" class="button small" onClick={open(member.id)}>
              <Who who={member} />
              {member.id === roster.host && <span class="tag host">{t('host')}</span>}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}

function Team({ team, members }: { team: number; members: Member[] }) {
  const { you } = useRoom();
  const name = teamName(team);
  return (
    <section
      class="team"
      style={{ '--team': teamColour(team) }}
      aria-label={t('Team {team}', { team: name })}
    >
      <div class="row">
        <Badge who={{ slot: 0, team }} />
        <h3 class="grow">{name}</h3>
        {you.seated && you.team !== team && (
          <CommandButton verb="pick" text={String(team)} class="small">
            {/* translators: A small button that changes teams. Only screen readers say what is inside the tag. */}
            <Trans id="Switch<unseen> to {team}</unseen>" values={{ team: name }} tags={{ unseen }} />
          </CommandButton>
        )}
      </div>
      {members.length === 0 && <p class="quiet">{t('Nobody yet')}</p>}
      <ul class="cards">
        {members.map((member) => (
          <Card key={member.id} member={member} />
        ))}
      </ul>
    </section>
  );
}

function Card({ member }: { member: Member }) {
  const { visit, you } = useRoom();
  const away = !isRoomBot(member) && !member.connected;
  return (
    <li>
      <button
        type="button"
        class={`card${member.id === you.id ? ' own' : ''}${isRoomBot(member) || away ? ' faint' : ''}`}
        onClick={() => {
          visit.dialog.value = member.id;
        }}
      >
        <Portrait who={member} mood={away ? 'hurt' : member.ready && !isRoomBot(member) ? 'happy' : 'calm'} />
        <bdi class="clipped" translate={false}>
          {member.name}
        </bdi>
        <span class="row wrap">
          <MemberTags member={member} />
        </span>
        {member.total + member.wins > 0 && (
          <small class="quiet">
            {t('{count, plural, one {# win} other {# wins}}', { count: member.wins })} ·{' '}
            {formatNumber(member.total)}
          </small>
        )}
        {member.ready && !isRoomBot(member) && (
          <span class="ready-mark">
            <Icon name="check" />
            <span class="unseen">{t('ready')}</span>
          </span>
        )}
      </button>
    </li>
  );
}
