import type { Member } from '../../../../shared/protocol/protocol.ts';

/** A client that has declared itself a bot is marked as one too, but is somebody's: it can be away, moved or kicked. */
export const isRoomBot = (member: Member): boolean => member.bot && member.person === 0;
