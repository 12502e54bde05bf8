// A shared screen: the room as a sofa or a classroom sees it. docs/one-screen.md has the rules.

import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Phase } from '../../../../shared/protocol/protocol.ts';
import { WatchedContext } from '../hud/watched.ts';
import { useTimeout } from '../parts/timeout.ts';
import { Name } from '../parts/who.tsx';
import { useRoom } from '../room/context.ts';
import { ScreenLobby } from './lobby.tsx';
import { LocalPlayers } from './local-players.ts';
import { useTelevision } from './parts.tsx';
import { ScreenResults } from './results.tsx';
import { ScreenRound } from './round.tsx';
import './screen.css';

const NOTICE_MS = 6000;

export function SharedScreen() {
  const { visit, session, roster } = useRoom();
  const locals = useMemo(() => new LocalPlayers(visit), [visit]);
  const [phase, results] = [visit.readout.phase.value, session.results.value];
  useTelevision();
  useLayoutEffect(() => {
    visit.locals = locals;
    return () => {
      visit.locals = null;
      locals.close();
    };
  }, [locals]);
  return (
    <WatchedContext.Provider value={{ viewing: visit, roster, sync: session.sync, you: 0 }}>
      {phase === Phase.Lobby ? (
        <ScreenLobby locals={locals} />
      ) : phase === Phase.Results && results ? (
        <ScreenResults results={results} locals={locals} />
      ) : (
        <ScreenRound locals={locals} />
      )}
      <LocalNotice locals={locals} />
    </WatchedContext.Provider>
  );
}

function LocalNotice({ locals: { notice } }: { locals: LocalPlayers }) {
  useTimeout(NOTICE_MS, notice.value, () => {
    notice.value = null;
  });
  return (
    <div class="banners tv-notice" role="alert">
      {notice.value && (
        <p class="banner">
          <b>
            <Name>{notice.value.name}</Name>
          </b>
          <bdi>{notice.value.text}</bdi>
        </p>
      )}
    </div>
  );
}
