// A tournament on a shared screen: the check-in, the bracket and the champion. Its final is shown as any round is.

import { useEffect, useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { keepAwake } from '../display.ts';
import { useTitle } from '../parts/announcer.tsx';
import { Problem } from '../parts/request.tsx';
import { ServerName } from '../parts/server-name.tsx';
import { useInterval } from '../parts/timeout.ts';
import { Who } from '../parts/who.tsx';
import { cleanCode } from '../room/code.ts';
import { QrCode } from '../room/qr-code.tsx';
import { ReachNote } from '../room/reach-note.tsx';
import { path } from '../router.ts';
import { inviteLink, publicLink } from '../served.ts';
import { attend } from '../tournament/attendance.ts';
import { Bracket } from '../tournament/bracket.tsx';
import { Ceremony } from '../tournament/ceremony.tsx';
import { entrantOf, factsOf } from '../tournament/words.ts';
import { FullScreenTool, ScanWarning, useTelevision } from './parts.tsx';
import '../tournament/tournament.css';
import './screen.css';
import './lobby.css';
import './tournament.css';

const PAGE_MS = 6000;

export function TournamentScreen() {
  const { live } = attend(cleanCode(path.value.slice('t/'.length)), true);
  const tournament = live.latest.value;
  const link = publicLink(`t/${live.code}`);
  const body = useTurningPages();
  useTitle(t('Tournament'));
  useTelevision();
  useEffect(keepAwake, []);
  return (
    <main class="screen veiled tv tv-tournament">
      {tournament?.phase === 'checkIn' && (
        <section class="panel tv-join" aria-label={t('Invite')}>
          <h2>{t('Everybody checks in by this link.')}</h2>
          <QrCode text={inviteLink(`t/${live.code}`)} />
          <b dir="ltr" translate={false}>
            {link.replace(/^https?:\/\//, '')}
          </b>
          <ScanWarning />
          <ReachNote link={link} />
        </section>
      )}
      <header class="row">
        <div class="grow">
          <ServerName />
          <h1 class="clipped">
            <bdi translate={false}>{tournament?.settings.title || t('Tournament')}</bdi>
          </h1>
          <p class="quiet">{tournament && factsOf(tournament)}</p>
          <Problem text={live.problem.value} />
          {tournament?.announcement.text && (
            <p class="panel" role="status">
              <b>{t('From the organiser')}</b> <bdi translate={false}>{tournament.announcement.text}</bdi>
            </p>
          )}
        </div>
        <div class="tv-tools row">
          <FullScreenTool />
        </div>
      </header>
      <div ref={body} class="tv-pages">
        {tournament?.phase === 'checkIn' && (
          <section class="stack">
            <h2>{t('Checked in: {count}', { count: tournament.entrants.length })}</h2>
            <ul class="entrants">
              {tournament.entrants.map(({ number }) => (
                <li key={number}>
                  <Who who={entrantOf(tournament, number)} />
                </li>
              ))}
            </ul>
          </section>
        )}
        {tournament?.phase === 'running' && <Bracket tournament={tournament} />}
        {tournament?.phase === 'finished' && <Ceremony tournament={tournament} you={undefined} />}
        {tournament?.phase === 'calledOff' && <p class="panel">{t('This tournament was called off.')}</p>}
      </div>
    </main>
  );
}

/** Nobody scrolls a television, so what does not fit is shown a page at a time. */
function useTurningPages() {
  const element = useRef<HTMLDivElement>(null);
  useInterval(PAGE_MS, () => {
    if (!element.current) return;
    const { scrollTop, clientHeight, scrollHeight } = element.current;
    const atEnd = scrollTop + clientHeight >= scrollHeight - 1;
    element.current.scrollTo({ top: atEnd ? 0 : scrollTop + clientHeight * 0.85 });
  });
  return element;
}
