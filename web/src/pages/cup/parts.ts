// What lazy.tsx fetches.

import './cup.css';

export { CupBreak, CupStandings } from './break.tsx';
export { CupChampion } from './champion.tsx';
export { CupControls } from './controls.tsx';
export { CupPlaylist } from './playlist.tsx';
export { CupRounds } from './rounds.tsx';
export { CupTable } from './table.tsx';
