// What the server wrote into the page as it served it.

import { urlOf } from './router.ts';

function meta(name: string): string {
  return document.querySelector<HTMLMetaElement>(`meta[name="glimwick-${name}"]`)?.content ?? '';
}

/** The build's id, which lets the server tell a stale tab to reload. */
export const BUILD = meta('build');

/** A page's link to send to friends, who may not reach the server by the address that this page did. */
export function publicLink(path: string): string {
  const base = meta('public-url');
  return base ? `${base.replace(/\/+$/, '')}/${path}` : urlOf(path);
}

export function inviteLink(code: string): string {
  return publicLink(`r/${code}`);
}
