// How the game's page and the controller's both start.

import { type FunctionComponent, render } from 'preact';
import { startLanguage } from '../i18n/choice.ts';
import { LanguageFailure } from '../i18n/picker.tsx';
import { dropInviteKey } from '../net/private-server.ts';
import { reducedMotion } from '../render/preferences.ts';
import { recallName } from './identity.ts';
import { ignoreStrayInput } from './parts/stray-input.ts';
import { survivePageTranslation } from './translation.ts';

/** Waits for the language and the player's name, calls `begin`, and then shows `App`. */
export async function startPage(App: FunctionComponent, begin: () => void): Promise<void> {
  reducedMotion.subscribe((calm) => document.documentElement.classList.toggle('calm', calm));
  dropInviteKey();
  ignoreStrayInput();
  const languageLoaded = startLanguage();
  await Promise.all([recallName(languageLoaded), languageLoaded]);
  begin();
  const root = document.getElementById('app') as HTMLElement;
  survivePageTranslation(root);
  render(
    <>
      <App />
      <LanguageFailure />
    </>,
    root,
  );
}
