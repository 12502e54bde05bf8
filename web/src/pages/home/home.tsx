import { useEffect } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { useTitle } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { useScreenChange } from '../parts/stray-input.ts';
import { Portrait } from '../parts/who.tsx';
import { ReserveButton } from '../reserve/lazy.tsx';
import { enter, forgetSeat, hostGame, play, visit } from '../room/entry.ts';
import { seat } from '../room/seat.ts';
import { ScreenLink } from '../screen/lazy.tsx';
import { SERVER_NAME, SITE_NAME } from '../served.ts';
import { openSettings } from '../settings/settings.tsx';
import { CodeBox, NO_CODE } from './code-box.tsx';
import { Footer } from './footer.tsx';
import { NameBox } from './name-box.tsx';
import { PublicRooms } from './public-rooms.tsx';
import { useRoomExists } from './room-exists.ts';
import './home.css';

export function Home() {
  const { busy: creating, problem, run } = useRequest();
  const busy = creating.value || visit.value !== null;
  const kept = seat.value;
  useTitle('');
  useScreenChange();

  const playNow = () => busy || play();
  const join = (code: string) => {
    problem.value = code ? '' : NO_CODE;
    if (!busy && code) enter({ code });
  };
  const host = () => busy || run(hostGame);

  return (
    <main class="screen home">
      <header class="home-title">
        <Portrait who={{ slot: 0, team: 0 }} mood="happy" />
        <h1 class={SERVER_NAME && 'named'} style={{ '--letters': SITE_NAME.length }} translate={false}>
          <bdi>{SITE_NAME}</bdi>
        </h1>
        <p>{t('Gather sparks. Rob your friends. Bank the loot before they rob you.')}</p>
      </header>

      <div class="panel stack home-start" aria-busy={busy}>
        <NameBox onEnter={playNow} />
        <button type="button" class="button primary big" onClick={playNow}>
          {busy && <span class="spinner" />}
          {/* translators: A verb, on the main button: start playing the game. */}
          {t('Play')}
        </button>
        <div class="home-friends">
          <button type="button" class="button" onClick={host}>
            <Icon name="crown" />
            {t('Host a game')}
          </button>
          <CodeBox onJoin={join} />
        </div>
        <div class="home-more">
          <ScreenLink class="small bare" />
          <Link to="t" class="button small bare">
            <Icon name="people" />
            {t('Hold a tournament')}
          </Link>
          <ReserveButton />
        </div>
        <Problem text={problem.value} />
        {kept && !kept.left && !busy && <ReturnLink key={kept.code} code={kept.code} />}
      </div>

      <PublicRooms />

      <nav class="home-links row">
        <Link to="daily" class="button small bare">
          <Icon name="moon" />
          {/* translators: A link to the daily garden, one of four in a row on a phone. Keep it short. */}
          {t('Daily')}
        </Link>
        <Link to="maps" class="button small bare">
          <Icon name="map" />
          {t('Maps')}
        </Link>
        <Link to="profile" class="button small bare">
          <Icon name="person" />
          {t('Profile')}
        </Link>
        <Link to="leaderboard" class="button small bare">
          <Icon name="trophy" />
          {/* translators: One of four links that share the width of a phone. Keep it short. */}
          {t('Leaderboard')}
        </Link>
        <Link to="editor" class="button small bare">
          <Icon name="pencil" />
          {/* translators: A link to the map editor. Keep it short. */}
          {t('Draw a map')}
        </Link>
        <Link to="how-to-play" class="button small bare">
          <Icon name="help" />
          {t('How to play')}
        </Link>
        <button type="button" class="button small bare" onClick={openSettings}>
          <Icon name="sliders" />
          {t('Settings')}
        </button>
      </nav>
      <Footer />
    </main>
  );
}

function ReturnLink({ code }: { code: string }) {
  const exists = useRoomExists(code);
  useEffect(() => {
    if (exists === 'no') forgetSeat(code);
  }, [exists]);
  // It takes its place while the server is asked, so that Play does not move.
  return (
    <Link to={`r/${code}`} class={exists === 'yes' ? '' : 'unconfirmed'}>
      <Trans
        id="Return to room {code}"
        values={{
          code: (
            <bdi dir="ltr" translate={false}>
              {code}
            </bdi>
          ),
        }}
      />
    </Link>
  );
}
