import type { Member, Roster, Sync } from '../../../../shared/protocol/protocol.ts';

export interface Ranked {
  member: Member;
  /** From 1, and shared by equal scores. */
  place: number;
  score: number;
  /** A mode's. The first is the score. */
  columns?: number[];
  ping: number;
  xp: number;
}

/** The seated players, best first. One who joined after the last Sync has no score yet. A mode says the places itself. */
export function rank(roster: Roster, sync: Sync | null): Ranked[] {
  const rows = roster.members
    .filter((member) => member.seated)
    .map((member) => ({
      member,
      score: 0,
      ping: 0,
      xp: 0,
      ...sync?.scores.find(({ id }) => id === member.id),
    }))
    .sort((a, b) => b.score - a.score);
  if (rows.some(({ place }) => place))
    return rows.map((row) => ({ ...row, place: row.place || rows.length })).sort((a, b) => a.place - b.place);
  return rows.map((row) => ({ ...row, place: rows.findIndex(({ score }) => score === row.score) + 1 }));
}

/** The top rows. If the player is not among them, the player's row replaces the last. */
export function topWith(rows: Ranked[], id: number, most: number): Ranked[] {
  const own = rows.slice(most).find(({ member }) => member.id === id);
  return own ? [...rows.slice(0, most - 1), own] : rows.slice(0, most);
}

/** Teams by number, best first, from a list of their scores. */
export function rankTeams(scores: readonly number[]): { team: number; score: number; place: number }[] {
  return scores
    .map((score, index) => ({
      team: index + 1,
      score,
      place: scores.filter((other) => other > score).length + 1,
    }))
    .sort((a, b) => a.place - b.place);
}
