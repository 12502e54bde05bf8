import { msg } from '../../i18n/index.ts';
import { lazyPage } from '../parts/lazy.tsx';

export const EditorPage = lazyPage(msg('Map editor'), async () => (await import('./editor.tsx')).Editor);
