import { useEffect, useRef } from 'preact/hooks';
import { scoresSparks } from '../../play/game.ts';
import { byId } from '../../play/interpolation.ts';
import { sound } from '../devices.ts';
import { useWatched } from './watched.ts';

/** A score that rises by the second sounds only when it begins to. */
const QUIET_MS = 3000;

/** Sounds when the side of the followed lantern scores in a mode. Sparks have the sounds of banking. */
export function useScoreSound(): void {
  const { viewing, roster, sync } = useWatched();
  const id = viewing.follow.value ?? 0;
  const team = byId(roster.members, id)?.team ?? 0;
  const score = sync.value?.teams[team - 1] ?? byId(sync.value?.scores ?? [], id)?.score;
  const last = useRef({ id, score, roseAt: Number.NEGATIVE_INFINITY });
  useEffect(() => {
    const [was, now] = [last.current, performance.now()];
    const rose = was.id === id && (score ?? 0) > (was.score ?? Number.POSITIVE_INFINITY);
    if (rose && now - was.roseAt > QUIET_MS && !scoresSparks(viewing.readout.game.info.peek()))
      sound.cue('score');
    last.current = { id, score, roseAt: rose ? now : was.roseAt };
  }, [id, score]);
}
