// The pages t, which makes a tournament, and t/CODE.

import { t } from '../../i18n/index.ts';
import type { Heat, NewTournament, Tournament, TournamentSettings } from '../api.gen.ts';
import { api } from '../api.ts';
import { SPARKS } from '../game-text.ts';
import { Icon } from '../parts/icon.tsx';
import { NewTabLink } from '../parts/link.tsx';
import { LoadingOrFailed } from '../parts/loading.tsx';
import { Problem } from '../parts/request.tsx';
import { Who } from '../parts/who.tsx';
import { cleanCode } from '../room/code.ts';
import { visit } from '../room/entry.ts';
import { InviteCard } from '../room/invite.tsx';
import { navigate, path } from '../router.ts';
import { inviteLink } from '../served.ts';
import { type Attendance, attend } from './attendance.ts';
import { Bracket } from './bracket.tsx';
import { Ceremony } from './ceremony.tsx';
import { OrganiserPanel, RerunButton } from './organiser.tsx';
import { OwnPart } from './own-part.tsx';
import { keepSecrets, secretsOf } from './secrets.ts';
import { SettingsForm } from './settings-form.tsx';
import { entrantOf, factsOf } from './words.ts';
import './tournament.css';

const SUGGESTED: TournamentSettings = {
  title: '',
  heatSize: 8,
  advance: 4,
  game: SPARKS,
  map: '',
  layout: '',
  roundSeconds: 120,
  waitSeconds: 30,
  breakSeconds: 20,
};

export function TournamentPage() {
  const code = cleanCode(path.value.slice('t/'.length));
  return code ? <Event key={code} attendance={attend(code)} /> : <Making />;
}

function Making() {
  const create = async (settings: TournamentSettings) => {
    const { code, key } = await api<NewTournament>('tournaments', 'POST', settings);
    keepSecrets(code, { key });
    navigate(`t/${code}`, 'replace');
  };
  return (
    <section class="panel stack making">
      <p class="quiet">
        {t(
          'One link for 4 to 256 people. Heats are played side by side, the best go on, and everybody watches the final.',
        )}
      </p>
      <SettingsForm initial={SUGGESTED} action={t('Open the check-in')} onSubmit={create} />
    </section>
  );
}

function Event({ attendance }: { attendance: Attendance }) {
  const { live } = attendance;
  const [tournament, standing, problem] = [live.latest.value, attendance.standing.value, live.problem.value];
  if (!tournament || !standing)
    return (
      <LoadingOrFailed
        state={problem ? { is: 'failed', why: problem } : { is: 'loading' }}
        retry={() => location.reload()}
      />
    );

  const { phase, settings, announcement, stages } = tournament;
  const { key, number } = secretsOf(live.code);
  const powers = key ? { live, tournament, secret: key } : null;
  const on = phase === 'checkIn' || phase === 'running';
  const actions = (heat: Heat, stage: number, index: number) => {
    const { room } = heat;
    const own = standing.is === 'playing' && standing.heat === heat;
    const mayRerun =
      stage === stages.length - 1 && phase !== 'calledOff' && heat.state !== 'drawn' && heat.lines.length > 1;
    return (
      <>
        {room && !own && (
          <button type="button" class="button small" onClick={() => attendance.go(room)}>
            {visit.value?.code === room ? <span class="spinner" /> : <Icon name="eye" />}
            {/* translators: A verb, on a button: watch a tournament's heat. */}
            {t('Watch')}
          </button>
        )}
        {powers && mayRerun && <RerunButton {...powers} heat={heat} stage={stage} index={index} />}
      </>
    );
  };

  return (
    <div class="tournament stack">
      <div>
        {settings.title && (
          <h2 class="clipped tournament-title">
            <bdi translate={false}>{settings.title}</bdi>
          </h2>
        )}
        <p class="quiet">
          {factsOf(tournament)}
          {' · '}
          {/* In a tab of its own, which can be moved to a projector. */}
          <NewTabLink to={`t/${live.code}/screen`}>{t('Show on a big screen')}</NewTabLink>
        </p>
      </div>
      <Problem text={problem} />
      {phase === 'finished' && <Ceremony tournament={tournament} you={number} />}
      <div role="status" class="announcement">
        {announcement.text && (
          <p class="panel">
            <b>{t('From the organiser')}</b> <bdi translate={false}>{announcement.text}</bdi>
          </p>
        )}
      </div>
      {phase === 'calledOff' && <p class="panel">{t('This tournament was called off.')}</p>}
      {on && (
        <div class="tournament-panels">
          {powers && <OrganiserPanel {...powers} />}
          <OwnPart attendance={attendance} tournament={tournament} standing={standing} />
          {phase === 'checkIn' && (
            <section class="panel tournament-invite" aria-label={t('Invite')}>
              <InviteCard link={inviteLink(`t/${live.code}`)}>
                <p class="quiet">{t('Everybody checks in by this link.')}</p>
              </InviteCard>
            </section>
          )}
        </div>
      )}
      {phase === 'checkIn' ? (
        <Entrants tournament={tournament} />
      ) : (
        <Bracket tournament={tournament} you={number} actions={actions} />
      )}
    </div>
  );
}

function Entrants({ tournament }: { tournament: Tournament }) {
  const { entrants } = tournament;
  return (
    <section class="panel stack">
      <h2>{t('Checked in: {count}', { count: entrants.length })}</h2>
      <ul class="entrants">
        {entrants.map(({ number }) => (
          <li key={number}>
            <Who who={entrantOf(tournament, number)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
