import type { Address } from '../api.gen.ts';
import { api } from '../api.ts';
import { urlOf } from '../router.ts';
import { publicUrl } from '../served.ts';
import { reachOf } from './reach.ts';

const REFRESH_MS = 5000;

/**
 * Keeps `publicUrl` up to date, until the returned function is called. A page on the server's own machine stays
 * connected when that machine changes its network, and so must ask.
 */
export function followPublicUrl() {
  if (reachOf(location.href) !== 'computer') return;
  const refresh = () =>
    api<Address>('address').then(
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
