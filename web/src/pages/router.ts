// Which page is shown. Paths here are relative to the page's base, which the server sets, so they have
// no leading slash: '' is home and 'r/CODE' is a room.

import { type ReadonlySignal, signal } from '@preact/signals';

/** The absolute URL of a page, an API route or the socket. */
export function urlOf(path: string): string {
  return new URL(path || '.', document.baseURI).href;
}

function readPath(): string {
  const base = new URL(document.baseURI).pathname;
  return location.pathname.slice(base.length).replace(/\/+$/, '');
}

const current = signal(readPath());
addEventListener('popstate', () => {
  current.value = readPath();
});

export const path: ReadonlySignal<string> = current;

/** Shows another page, whose path may have a query. With 'replace', Back passes over the one that was shown. */
export function navigate(to: string, how: 'push' | 'replace' = 'push'): void {
  if (to === current.peek()) return;
  history[how === 'push' ? 'pushState' : 'replaceState'](null, '', urlOf(to));
  current.value = readPath();
  scrollTo(0, 0);
}
