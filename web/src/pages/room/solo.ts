import type { Roster } from '../../../../shared/protocol/protocol.ts';

/** The page that a room for one person was opened from, or null for any other room. Play's rooms are all public. */
export function soloOrigin(roster: Roster | null | undefined): 'daily' | 'editor' | null {
  if (!roster || roster.hosted || roster.settings.public) return null;
  // untranslated: paths, and the start of a map's id
  return roster.settings.map?.startsWith('daily-') ? 'daily' : 'editor';
}

/** Whether it is one of the rooms that Play opens. */
export function isPlayRoom(roster: Roster | null | undefined): boolean {
  return !roster?.hosted && !soloOrigin(roster);
}
