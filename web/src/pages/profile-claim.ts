// An invite may lead to a room that keeps no profiles, so a page that one has opened takes no cookie until a
// roster says otherwise. Meanwhile a random seed stands for it. See "Whose it is" in docs/profiles.md.

import type { Roster } from '../../../shared/protocol/protocol.ts';
import { api } from './api.ts';
import { newSecret } from './new-secret.ts';
import { path, urlOf } from './router.ts';

/** True until the browser is known to have its cookie. Every page but an invite comes with one. */
let deferred = path.peek().startsWith('r/');

export const profileSeed = deferred ? newSecret() : '';

/** The path of a route that would otherwise give a cookie to a browser that has none. */
export function withoutNewCookie(route: string): string {
  // untranslated: a query
  return deferred ? `${route}?cookie=later` : route;
}

export function socketUrl(): string {
  return urlOf(withoutNewCookie('ws')).replace(/^http/, 'ws');
}

/** Call it with each roster. A request that fails is made again with the next. */
export function claimProfile(roster: Roster | null): void {
  if (!deferred || !roster || roster.settings.profiles === false) return;
  deferred = false;
  api('profile/claim', 'POST', { seed: profileSeed }).catch(() => {
    deferred = true;
  });
}
