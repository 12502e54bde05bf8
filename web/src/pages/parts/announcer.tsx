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

/** Names the page in the tab and the history. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Glimwick` : 'Glimwick';
  }, [title]);
}
