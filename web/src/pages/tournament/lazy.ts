import { msg } from '../../i18n/index.ts';
import { lazyPage } from '../parts/lazy.tsx';

export const TournamentPage = lazyPage(
  msg('Tournament'),
  async () => (await import('./page.tsx')).TournamentPage,
);
