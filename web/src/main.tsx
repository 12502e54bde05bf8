import './pages/style/base.css';
import './pages/style/screens.css';
import './pages/style/parts.css';
import './pages/style/forced-colours.css';
import { App } from './pages/app.tsx';
import { followAddress } from './pages/room/entry.ts';
import { runStage } from './pages/stage.ts';
import { startPage } from './pages/start.tsx';

startPage(App, followAddress);
runStage(document.getElementById('stage') as HTMLElement);
