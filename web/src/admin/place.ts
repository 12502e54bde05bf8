// Which view is shown. It is in the address's fragment, as in admin#rooms/CODE, so the server has one page to serve.

import { signal } from '@preact/signals';
import { urlOf } from '../pages/router.ts';

const read = () => location.hash.slice(1).split('/');

export const place = signal(read());
addEventListener('hashchange', () => {
  place.value = read();
});

export const linkTo = (to: string): string => urlOf(`admin#${to}`);
