import { useEffect } from 'preact/hooks';
import { Phase } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { loadCup } from '../cup/lazy.tsx';
import { keepAwake } from '../display.ts';
import { Hud } from '../hud/hud.tsx';
import { WatchedContext } from '../hud/watched.ts';
import { Lobby } from '../lobby/lobby.tsx';
import { useTitle } from '../parts/announcer.tsx';
import { useScreenChange } from '../parts/stray-input.ts';
import { ResultsScreen } from '../results/results.tsx';
import { SharedScreen } from '../screen/lazy.tsx';
import { Banners } from './banners.tsx';
import { RoomContext } from './context.ts';
import { RoomDialogs } from './dialogs.tsx';
import { commandsRoom } from './host.ts';
import { reactToRoom } from './reactions.ts';
import type { Visit } from './visit.ts';
import './room.css';

/** Whichever screen the room's phase calls for, and what lies over all of them. */
export function Room({ visit }: { visit: Visit }) {
  const { session } = visit;
  const [roster, you, code] = [session.roster.value, visit.you.value, session.welcome.value?.code];
  const phase = visit.readout.phase.value;
  const results = session.results.value;
  useTitle(t('Room {code}', { code: code ?? '' }));
  useEffect(() => scrollTo(0, 0), [phase]);
  useScreenChange(phase === Phase.Lobby || phase === Phase.Results ? phase : 'round');
  useEffect(keepAwake, []);
  // So that it is there by the round's end. A failure is shown when a part is.
  useEffect(() => void (session.cup.value && loadCup().catch(() => {})), [session.cup.value?.id]);
  useEffect(() => reactToRoom(visit), [visit]);
  if (!roster || !you || !code) return null;

  return (
    <RoomContext.Provider value={{ visit, session, code, roster, you, hosting: commandsRoom(roster, you) }}>
      {visit.request.screen ? (
        <SharedScreen />
      ) : phase === Phase.Lobby ? (
        <Lobby />
      ) : phase === Phase.Results && results ? (
        <ResultsScreen results={results} />
      ) : (
        <WatchedContext.Provider value={{ viewing: visit, roster, sync: session.sync, you: you.id }}>
          <Hud />
        </WatchedContext.Provider>
      )}
      <Banners />
      <RoomDialogs />
    </RoomContext.Provider>
  );
}
