import { gameOf } from '../../play/game.ts';
import { gameDescription, gameGoal, gameName } from '../game-text.ts';
import { useRoom } from '../room/context.ts';
import { GuideSections } from './guide.tsx';

/** The guide in a room's dialog, which begins with the mode of the round, if it has one. */
export function RoomGuide() {
  const { session, visit } = useRoom();
  const arena = session.arena.value;
  const info = arena && gameOf(arena);
  if (!info) return <GuideSections />;
  // A room that has had no results yet may not have been sent what is on offer.
  const offered = session.games.value.find((game) => game.info.id === info.id);
  return (
    <GuideSections banking={visit.readout.game.hasBeacons.value}>
      <section class="panel stack" dir="auto">
        <h2>{gameName(info)}</h2>
        <p class="guide-lead">{gameGoal(info)}</p>
        {offered && <p>{gameDescription(offered)}</p>}
      </section>
    </GuideSections>
  );
}
