// The page at r/CODE/controller: a phone as a controller for a shared screen. It must not import the renderer, the
// sound or the game's own pages. docs/one-screen.md has its budget.

import '../pages/style/base.css';
import '../pages/style/screens.css';
import '../pages/style/parts.css';
import '../pages/style/forced-colours.css';
import { startPage } from '../pages/start.tsx';
import { App } from './app.tsx';
import { keepSeat } from './entry.ts';
import { runFrames } from './frames.ts';
import './controller.css';

startPage(App, () => {
  keepSeat();
  runFrames();
});
