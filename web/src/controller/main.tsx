// The page at r/CODE/controller: a phone as a controller for a shared screen. It must not import the renderer, the
// sound or the game's own pages. docs/one-screen.md has its budget.

import { render } from 'preact';
import '../pages/style/base.css';
import '../pages/style/screens.css';
import '../pages/style/parts.css';
import '../pages/style/forced-colours.css';
import { startLanguage } from '../i18n/choice.ts';
import { dropInviteKey } from '../net/private-server.ts';
import { recallName } from '../pages/identity.ts';
import { guardAgainstSlips } from '../pages/parts/slips.ts';
import { survivePageTranslation } from '../pages/translation.ts';
import { reducedMotion } from '../render/preferences.ts';
import { App } from './app.tsx';
import { keepSeat } from './entry.ts';
import { runFrames } from './frames.ts';
import './controller.css';

reducedMotion.subscribe((calm) => document.documentElement.classList.toggle('calm', calm));
dropInviteKey();
guardAgainstSlips();
const language = startLanguage();
Promise.all([recallName(language), language]).then(() => {
  keepSeat();
  runFrames();
  const root = document.getElementById('app') as HTMLElement;
  survivePageTranslation(root);
  render(<App />, root);
});
