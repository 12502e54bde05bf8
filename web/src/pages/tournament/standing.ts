// Where somebody stands in a tournament, and so which room they belong in.

import type { Heat, Tournament } from '../api.gen.ts';

export type Standing =
  | { is: 'visitor' | 'checkedIn' | 'removed' | 'out' | 'through' | 'champion' }
  | { is: 'playing'; heat: Heat };

export function currentHeats({ stages }: Tournament): Heat[] {
  return stages.at(-1)?.heats ?? [];
}

export function standingOf(tournament: Tournament, number: number | undefined): Standing {
  const entrant = tournament.entrants.find((each) => each.number === number);
  if (!entrant) return { is: 'visitor' };
  if (entrant.removed) return { is: 'removed' };
  if (tournament.stages.length === 0) return { is: 'checkedIn' };
  if (tournament.champion === number) return { is: 'champion' };
  for (const heat of currentHeats(tournament)) {
    const line = heat.lines.find((each) => each.entrant === number);
    if (line && heat.state !== 'done') return { is: 'playing', heat };
    if (line?.goesOn) return { is: 'through' };
  }
  return { is: 'out' };
}

export interface Wishes {
  /** The room that they have asked to watch. */
  chosen: string | null;
  /** The rooms that they have left, or have been sent from. */
  declined: readonly string[];
  organiser: boolean;
}

/**
 * The room to be in: one's own heat, or else the one that was chosen. Failing that, everybody watches the final,
 * and whoever is out watches some heat. The organiser stays with the controls, and so does whoever has left a heat of this stage.
 */
export function roomFor(
  tournament: Tournament,
  standing: Standing,
  { chosen, declined, organiser }: Wishes,
): { code: string; audience: boolean } | null {
  const heats = currentHeats(tournament);
  if (standing.is === 'playing' && standing.heat.room && !declined.includes(standing.heat.room))
    return { code: standing.heat.room, audience: false };
  if (chosen && heats.some(({ room }) => room === chosen)) return { code: chosen, audience: true };
  const watches = standing.is === 'out' || (standing.is === 'visitor' && heats.length === 1);
  if (!watches || organiser || heats.some(({ room }) => room && declined.includes(room))) return null;
  const code = heats.find(({ room }) => room)?.room;
  return code ? { code, audience: true } : null;
}
