import { useEffect } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { followPublicUrl } from './public-url.ts';
import { reachOf } from './reach.ts';

/** Says when a link is of no use to somebody far away. While it shows, it keeps the address in invites up to date. */
export function ReachNote({ link }: { link: string }) {
  useEffect(followPublicUrl, []);
  const reach = reachOf(link);
  if (reach === 'anywhere') return null;
  return (
    <p class="reach-note quiet">
      {reach === 'computer'
        ? t('This link works only on this computer.')
        : t('This link works only on this network.')}
    </p>
  );
}
