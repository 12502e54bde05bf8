import { msg } from '../../i18n/index.ts';
import { lazyPage } from '../parts/lazy.tsx';

export const ResultsPage = lazyPage(msg('Results'), async () => (await import('./page.tsx')).StoredResults);
