// Starts the download of the player's catalogue beside that of the page's script, rather than after it. The build
// puts this in the page itself. It is only a hint: choice.ts makes the real choice, in the same order.

import { matchLanguage } from './match.ts';

/** Reads what storage/stored.ts wrote, without the weight of importing it. */
function storedChoice(where: 'sessionStorage' | 'localStorage'): string {
  try {
    return JSON.parse(window[where]['glimwick.language']).value;
  } catch {
    return '';
  }
}

const script = document.currentScript as HTMLElement;
const tag = matchLanguage(
  [
    new URLSearchParams(location.search).get('lang') ?? '',
    storedChoice('sessionStorage'),
    storedChoice('localStorage'),
    ...navigator.languages,
  ],
  ['en', ...Object.keys(script.dataset).map((name) => name.replace(/[A-Z]/g, '-$&'))],
);
const href = script.getAttribute(`data-${tag}`);
if (href)
  script.after(
    Object.assign(document.createElement('link'), { rel: 'preload', as: 'fetch', crossOrigin: '', href }),
  );
