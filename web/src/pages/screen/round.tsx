import { useLayoutEffect, useRef } from 'preact/hooks';
import { Phase } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { isPutOut } from '../../play/game.ts';
import { byId } from '../../play/interpolation.ts';
import { columnText } from '../game-text.ts';
import { Callout } from '../hud/callout.tsx';
import { Clock } from '../hud/clock.tsx';
import { areaOf, clearArea } from '../hud/frame.tsx';
import { Goal } from '../hud/game-advice.tsx';
import { lastingFirst, Meters } from '../hud/game-meters.tsx';
import { HousePanels } from '../hud/house-panels.tsx';
import { rank } from '../hud/ranking.ts';
import { Marks } from '../hud/scores.tsx';
import { useRoom } from '../room/context.ts';
import { inAudience, type LocalPlayers } from './local-players.ts';
import { Absence, ControllerCode, RoomCode, Tools } from './parts.tsx';
import { Scoreboard, TeamScores } from './scoreboard.tsx';
import './round.css';

/** With more players than this, the scores need the space of the QR code. */
const MOST_BESIDE_CODE = 12;

export function ScreenRound({ locals }: { locals: LocalPlayers }) {
  const { visit, session, roster } = useRoom();
  const { phase, game } = visit.readout;
  const players = roster.members.filter(({ seated }) => seated).length;
  return (
    <main class="tv tv-round">
      <h1 class="unseen">{t('The round')}</h1>
      <header class="row">
        <Clock />
        <ModeMeters />
        <div class="tv-panels grow">
          <HousePanels of={session.panels} />
        </div>
        <Tools />
      </header>
      <Field />
      <div class="tv-callout">
        <Callout />
        {phase.value === Phase.Countdown && game.info.value && <Goal game={game.info.value} />}
      </div>
      <aside>
        <LiveScores locals={locals} />
        {!inAudience(visit) && (
          <p class="tv-invite">
            {players <= MOST_BESIDE_CODE && <ControllerCode />}
            <RoomCode />
          </p>
        )}
      </aside>
    </main>
  );
}

function ModeMeters() {
  const meters = useRoom().session.panels.value.find(({ game }) => game)?.meters ?? [];
  return <Meters meters={lastingFirst(meters)} />;
}

/** The part of the screen that the arena is fitted into. */
function Field() {
  const region = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = region.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      const field = areaOf(element);
      clearArea.value = { field, map: field };
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      clearArea.value = null;
    };
  }, []);
  return <div ref={region} class="tv-field" />;
}

function LiveScores({ locals }: { locals: LocalPlayers }) {
  const { visit, session, roster } = useRoom();
  const { info, roles } = visit.readout.game;
  const sync = session.sync.value;
  const rows = rank(roster, sync).map(({ member, place, score }) => ({
    who: member,
    place,
    score: columnText(info.value, score),
    faint: isPutOut(byId(roles.value, member.id)?.state),
    notes: (
      <>
        <Absence member={member} locals={locals} />
        <Marks of={member} />
      </>
    ),
  }));
  return (
    <>
      <TeamScores scores={sync?.teams ?? []} game={info.value} />
      <Scoreboard rows={rows} label={t('Scores')} />
    </>
  );
}
