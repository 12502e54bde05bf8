import { Reason } from '../../../../shared/protocol/protocol.ts';
import { stored } from '../../storage/stored.ts';

interface Seat {
  code: string;
  token: string;
  watch: boolean;
  hostless?: boolean;
  /** The name that the player entered with. */
  name?: string;
  /** True after Leave, until the server has confirmed it. */
  left?: boolean;
}

function isSeat(value: unknown): boolean {
  const { code, token } = (value ?? {}) as Partial<Seat>;
  return typeof code === 'string' && typeof token === 'string';
}

/** This tab's seat. Session storage outlives a reload, and a second tab is a second player. */
export const seat = stored<Seat | null>('seat', null, isSeat, 'session');

/** After these goodbyes, a reload must not rejoin the room by itself. */
export const SEAT_LOST: readonly Reason[] = [
  Reason.Left,
  Reason.Kicked,
  Reason.Banned,
  Reason.Idle,
  Reason.RoomClosed,
  Reason.NoSuchRoom,
];
