// Joins the frame that everybody gets with what only this player sees. A hidden lantern's entry in a live frame is
// stale, so it is taken out here, and nothing that draws, sounds or aims can use it by mistake.

import { Flags, type Frame, type Sight } from '../../../shared/protocol/protocol.ts';
import { byId } from './interpolation.ts';

export interface Seen {
  /** With only the lanterns that the player sees, as they are. */
  frame: Frame;
  /** The ids of the rest. */
  unseen: readonly number[];
  /** Whether the player is hidden, but in a foe's light. */
  found: boolean;
}

export function applySight(frame: Frame, sight: Sight | undefined): Seen {
  const unseen: number[] = [];
  const lanterns = frame.lanterns.flatMap((lantern) => {
    if (!(lantern.flags & Flags.Hidden)) return lantern;
    const seen = byId(sight?.lanterns ?? [], lantern.id);
    if (seen) return { ...seen, flags: seen.flags | (lantern.flags & Flags.StandIn) };
    unseen.push(lantern.id);
    return [];
  });
  const events = [...frame.events, ...(sight?.events ?? [])];
  return { frame: { ...frame, lanterns, events }, unseen, found: sight?.found ?? false };
}
