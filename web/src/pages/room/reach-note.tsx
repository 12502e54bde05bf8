import { useEffect } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import type { Address } from '../api.gen.ts';
import { api } from '../api.ts';
import { urlOf } from '../router.ts';
import { publicUrl } from '../served.ts';
import { reachOf } from './reach.ts';

const REFRESH_MS = 5000;

/** Says when a link is of no use to somebody far away. While it shows, it keeps the address in invites up to date. */
export function ReachNote({ link }: { link: string }) {
  useEffect(followAddress, []);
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

/** A page at the server itself stays connected when that machine changes its network, and so must ask. */
function followAddress() {
  if (reachOf(location.href) !== 'computer') return;
  const refresh = () =>
    api<Address>('api/address').then(
      ({ url }) => {
        publicUrl.value = reachOf(url) === 'computer' ? urlOf('') : url;
      },
      () => {}, // the link stays as it was
    );
  // With no address to go stale, there is nothing to ask until the machine is online again.
  const timer = setInterval(() => publicUrl.value && refresh(), REFRESH_MS);
  addEventListener('online', refresh);
  return () => {
    clearInterval(timer);
    removeEventListener('online', refresh);
  };
}
