// What the server wrote into the page as it served it.

import { signal } from '@preact/signals';
import { urlOf } from './router.ts';

function meta(name: string): string {
  return document.querySelector<HTMLMetaElement>(`meta[name="glimwick-${name}"]`)?.content ?? '';
}

/** The build's id, which lets the server tell a stale tab to reload. */
export const BUILD = meta('build');

/** Where invites point, or '' for wherever this page is. It changes if the server's machine joins another network. */
export const publicUrl = /* @__PURE__ */ signal(/* @__PURE__ */ meta('public-url'));

/** What the operator calls this server, or ''. */
export const SERVER_NAME = meta('name');

// untranslated: the game's name
export const SITE_NAME = SERVER_NAME || 'Glimwick';

/** The pages about this server. Their titles are by language, and that of '' is for all others. */
export function footerPages(): { path: string; titles: Record<string, string> }[] {
  return JSON.parse(meta('footer') || '[]');
}

/** A page's link to send to friends, who may not reach the server by the address that this page did. */
export function publicLink(path: string): string {
  const base = publicUrl.value;
  return base ? `${base.replace(/\/+$/, '')}/${path}` : urlOf(path);
}

/** What lets people into a private server. It is empty on a public one. */
export const INVITE_KEY = /* @__PURE__ */ meta('invite-key');

/** A public link that also lets people into a private server. The path may have a fragment, which the key then follows. */
export function inviteLink(path: string): string {
  // untranslated: an address
  return publicLink(path) + (INVITE_KEY && `${path.includes('#') ? '&' : '#'}invite=${INVITE_KEY}`);
}
