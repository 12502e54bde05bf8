// What the reader can do in a tournament, and what happens to them next.

import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { formatClock, t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { Trans } from '../../i18n/trans.tsx';
import type { CheckedIn, Tournament } from '../api.gen.ts';
import { api } from '../api.ts';
import { keepAwake } from '../display.ts';
import { NameBox } from '../home/name-box.tsx';
import { name } from '../identity.ts';
import { newSecret } from '../new-secret.ts';
import { Problem, useRequest } from '../parts/request.tsx';
import { useInterval } from '../parts/timeout.ts';
import { Name, Portrait } from '../parts/who.tsx';
import { AskButton } from './ask.tsx';
import type { Attendance } from './attendance.ts';
import { keepSecrets, secretsOf } from './secrets.ts';
import type { Standing } from './standing.ts';
import { entrantOf } from './words.ts';

interface Props {
  attendance: Attendance;
  tournament: Tournament;
  standing: Standing;
}

export function OwnPart(props: Props) {
  const { attendance, tournament, standing } = props;
  const { number, pass = '' } = secretsOf(tournament.code);
  const inIt = ['checkedIn', 'playing', 'through'].includes(standing.is);
  // A phone that locked itself would miss its heat.
  useEffect(() => (inIt ? keepAwake() : undefined), [inIt]);
  if (standing.is === 'visitor' && tournament.phase === 'checkIn') return <CheckIn code={tournament.code} />;

  const who = standing.is !== 'visitor' && number ? entrantOf(tournament, number) : null;
  const room = standing.is === 'playing' ? standing.heat.room : undefined;
  const away = !!room && attendance.declined.value.includes(room);
  const refusal = attendance.refusal.value;
  return (
    <section class="panel stack own-part">
      <div class="row">
        {who && <Portrait who={who} mood={inIt ? 'happy' : 'calm'} />}
        <div class="grow" role="status">
          <h2>{headline(standing, who?.name ?? '')}</h2>
          <p class="quiet">
            {away ? t('You have left your heat. You can go back while it lasts.') : outlook(props)}
          </p>
        </div>
      </div>
      {tournament.nextAt && <Countdown until={tournament.nextAt - attendance.live.clockAhead} />}
      {refusal && <Problem text={serverText(refusal)} />}
      {standing.is === 'visitor' && <FindPlace code={tournament.code} />}
      {inIt && (
        <div class="row wrap">
          {away && (
            <button type="button" class="button primary" onClick={() => attendance.go(room)}>
              {t('Back to your heat')}
            </button>
          )}
          <AskButton
            class="small"
            // translators: A verb, on a button: take oneself out of a tournament.
            label={t('Withdraw')}
            question={t('Leave the tournament?')}
            consequence={
              standing.is === 'checkedIn'
                ? t('You can check in again until it starts.')
                : t('You cannot come back into it.')
            }
            onYes={() => attendance.live.ask(pass, 'DELETE', `/entrants/${number}`)}
          />
        </div>
      )}
    </section>
  );
}

function headline(standing: Standing, own: string) {
  switch (standing.is) {
    case 'checkedIn':
      return <Trans id="You are checked in as {name}" values={{ name: <Name>{own}</Name> }} />;
    case 'playing':
      return t('You are in this stage');
    case 'through':
      return t('You go on!');
    case 'visitor':
      return t('The tournament is on');
    default:
      return t('You are out');
  }
}

function outlook({ tournament, standing }: Props): string {
  if (tournament.paused) return t('The tournament is paused. It goes on when the organiser says.');
  if (standing.is === 'playing') return t('Your heat begins when its players are here.');
  if (standing.is === 'checkedIn' || standing.is === 'through')
    return t('Keep this page open. It takes you to your heat by itself.');
  return t('You can watch any heat from here.');
}

/** `until` is on this browser's clock. */
function Countdown({ until }: { until: number }) {
  const now = useSignal(Date.now());
  useInterval(500, () => {
    now.value = Date.now();
  });
  const wait = formatClock(Math.max(Math.ceil((until - now.value) / 1000), 0));
  return (
    <p role="timer">
      <Trans id="Next stage in <b>{wait}</b>" values={{ wait }} />
    </p>
  );
}

async function sendCheckIn(code: string): Promise<void> {
  const { pass = newSecret() } = secretsOf(code);
  keepSecrets(code, { pass });
  const { number } = await api<CheckedIn>(`tournaments/${code}/entrants`, 'POST', { name: name.value, pass });
  keepSecrets(code, { number });
}

/** For an entrant on another device, or whose browser has lost its pass: the server knows them by their profile. */
function FindPlace({ code }: { code: string }) {
  const { busy, problem, run } = useRequest();
  return (
    <>
      <div class="row">
        <button type="button" class="button small" onClick={() => run(() => sendCheckIn(code))}>
          {busy.value && <span class="spinner" />}
          {t('I checked in earlier')}
        </button>
      </div>
      <Problem text={problem.value} />
    </>
  );
}

function CheckIn({ code }: { code: string }) {
  const { busy, problem, run } = useRequest();
  const checkIn = () => run(() => sendCheckIn(code));
  return (
    <section class="panel stack own-part">
      <h2>{t('Check in to play')}</h2>
      <NameBox onEnter={checkIn} />
      <button type="button" class="button primary big" onClick={checkIn}>
        {busy.value && <span class="spinner" />}
        {/* translators: A verb, on a button: enter a tournament. */}
        {t('Check in')}
      </button>
      <Problem text={problem.value} />
    </section>
  );
}
