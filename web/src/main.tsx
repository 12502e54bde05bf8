import { render } from 'preact';
import './pages/style/base.css';
import './pages/style/screens.css';
import './pages/style/parts.css';
import { App } from './pages/app.tsx';
import { followAddress } from './pages/room/entry.ts';
import { runStage } from './pages/stage.ts';
import { reducedMotion } from './render/preferences.ts';

reducedMotion.subscribe((calm) => document.documentElement.classList.toggle('calm', calm));
followAddress();
render(<App />, document.getElementById('app') as HTMLElement);
runStage(document.getElementById('stage') as HTMLElement);
