// A live region, which tells screen readers of changes that do not move the focus.

import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { SITE_NAME } from '../served.ts';

const news = signal('');

export function announce(text: string): void {
  news.value = text;
}

export function Announcer() {
  return (
    <p class="unseen" role="status">
      {news}
    </p>
  );
}

let pageTitle = '';

function showTitle(title: string): void {
  document.title = title ? `${title} · ${SITE_NAME}` : SITE_NAME;
}

/** Sets the document's title. */
export function useTitle(title: string): void {
  useEffect(() => {
    pageTitle = title;
    showTitle(title);
  }, [title]);
}

/** Puts news in a hidden tab's title, until the player comes back to it. */
export function titleUntilSeen(news: string): void {
  showTitle(news);
  document.addEventListener('visibilitychange', () => showTitle(pageTitle), { once: true });
}
