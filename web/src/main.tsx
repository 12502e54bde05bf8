import { render } from 'preact';
import './pages/style/base.css';
import './pages/style/screens.css';
import './pages/style/parts.css';
import './pages/style/forced-colours.css';
import { App } from './pages/app.tsx';
import { recallName } from './pages/identity.ts';
import { guardAgainstSlips } from './pages/parts/slips.ts';
import { followAddress } from './pages/room/entry.ts';
import { runStage } from './pages/stage.ts';
import { survivePageTranslation } from './pages/translation.ts';
import { reducedMotion } from './render/preferences.ts';

reducedMotion.subscribe((calm) => document.documentElement.classList.toggle('calm', calm));
guardAgainstSlips();
recallName().then(() => {
  followAddress();
  const app = document.getElementById('app') as HTMLElement;
  survivePageTranslation(app);
  render(<App />, app);
});
runStage(document.getElementById('stage') as HTMLElement);
