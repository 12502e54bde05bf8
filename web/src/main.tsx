import { render } from 'preact';
import './pages/style/base.css';
import './pages/style/screens.css';
import './pages/style/parts.css';
import './pages/style/forced-colours.css';
import { startLanguage } from './i18n/choice.ts';
import { LanguageFailure } from './i18n/picker.tsx';
import { dropInviteKey } from './net/private-server.ts';
import { App } from './pages/app.tsx';
import { recallName } from './pages/identity.ts';
import { guardAgainstSlips } from './pages/parts/slips.ts';
import { followAddress } from './pages/room/entry.ts';
import { runStage } from './pages/stage.ts';
import { survivePageTranslation } from './pages/translation.ts';
import { reducedMotion } from './render/preferences.ts';

reducedMotion.subscribe((calm) => document.documentElement.classList.toggle('calm', calm));
dropInviteKey();
guardAgainstSlips();
const languageLoaded = startLanguage();
Promise.all([recallName(languageLoaded), languageLoaded]).then(() => {
  followAddress();
  const app = document.getElementById('app') as HTMLElement;
  survivePageTranslation(app);
  render(
    <>
      <App />
      <LanguageFailure />
    </>,
    app,
  );
});
runStage(document.getElementById('stage') as HTMLElement);
