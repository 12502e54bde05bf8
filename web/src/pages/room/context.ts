import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Member, Roster } from '../../../../shared/protocol/protocol.ts';
import type { Session } from '../../play/session.ts';
import type { Visit } from './visit.ts';

/** The room that has admitted the player. */
export interface RoomView {
  visit: Visit;
  session: Session;
  code: string;
  roster: Roster;
  you: Member;
  /** True when the player has the host's powers. */
  hosting: boolean;
}

export const RoomContext = createContext<RoomView | null>(null);

export function useRoom(): RoomView {
  const room = useContext(RoomContext);
  if (!room) throw new Error('useRoom was called outside a Room');
  return room;
}
