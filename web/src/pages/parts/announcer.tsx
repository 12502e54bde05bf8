// What changes on screen without the focus moving is put into words here, for screen readers.

import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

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
  document.title = title ? `${title} · Glimwick` : 'Glimwick';
}

/** Names the page in the tab and the history. */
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
