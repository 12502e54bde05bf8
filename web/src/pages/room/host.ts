import type { Member, Roster } from '../../../../shared/protocol/protocol.ts';
import { byId } from '../../play/interpolation.ts';

/** Whether a member has the host's powers: the host, and any screen that the host's browser has opened. */
export function commandsRoom(roster: Roster | null, member: Member | undefined): boolean {
  const host = byId(roster?.members ?? [], roster?.host ?? 0);
  return !!host && !!member && (host.id === member.id || (!!member.screen && member.person === host.person));
}
