import { useSignal } from '@preact/signals';
import { MAX_LINK_BYTES } from '../../../../shared/protocol/protocol.ts';
import { useTitle } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { Portrait } from '../parts/who.tsx';
import { enter, hostGame, play, visit } from '../room/entry.ts';
import { seat } from '../room/seat.ts';
import { openSettings } from '../settings/settings.tsx';
import { NameBox } from './name-box.tsx';
import { PublicRooms } from './public-rooms.tsx';
import './home.css';

export function Home() {
  const code = useSignal('');
  const { busy: creating, problem, run } = useRequest();
  const busy = creating.value || visit.value !== null;
  useTitle('');

  const playNow = () => busy || play();
  const join = () => {
    problem.value = code.value.trim() ? '' : 'Type the room’s code, or paste its link.';
    if (!busy && !problem.value) enter({ code: code.value.trim() });
  };
  const host = () => busy || run(hostGame);

  return (
    <main class="screen home">
      <header class="home-title">
        <Portrait who={{ slot: 0, team: 0 }} mood="happy" />
        <h1>Glimwick</h1>
        <p>Gather sparks. Rob your friends. Bank the loot before they rob you.</p>
      </header>

      <div class="panel stack home-start" aria-busy={busy}>
        <NameBox onEnter={playNow} />
        <button type="button" class="button primary big" onClick={playNow}>
          {busy && <span class="spinner" />}
          Play
        </button>
        <div class="home-friends">
          <button type="button" class="button" onClick={host}>
            <Icon name="crown" />
            Host a game
          </button>
          <div class="home-code">
            <TextBox
              aria-label="Room code"
              placeholder="Room code"
              autoCapitalize="characters"
              enterKeyHint="go"
              text={code}
              bytes={MAX_LINK_BYTES}
              onEnter={join}
            />
            <button type="button" class="button" onClick={join}>
              Join
            </button>
          </div>
        </div>
        <Problem text={problem.value} />
        {seat.value && !busy && <Link to={`r/${seat.value.code}`}>Return to room {seat.value.code}</Link>}
      </div>

      <PublicRooms />

      <nav class="home-links row">
        <Link to="profile" class="button small bare">
          <Icon name="person" />
          Profile
        </Link>
        <Link to="leaderboard" class="button small bare">
          <Icon name="trophy" />
          Leaderboard
        </Link>
        <Link to="how-to-play" class="button small bare">
          <Icon name="help" />
          How to play
        </Link>
        <button type="button" class="button small bare" onClick={openSettings}>
          <Icon name="sliders" />
          Settings
        </button>
      </nav>
    </main>
  );
}
