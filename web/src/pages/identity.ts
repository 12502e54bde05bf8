// Who this browser is, as far as rooms need to know.

import { language } from '../i18n/index.ts';
import { stored } from '../storage/stored.ts';
import type { Profile } from './api.gen.ts';
import { api } from './api.ts';
import { newSecret } from './new-secret.ts';
import { withoutNewCookie } from './profile-claim.ts';
import { suggestName } from './suggested-names.ts';

export { suggestName };

const isText = (value: unknown) => typeof value === 'string';

export const name = stored('name', '', isText);

/** The name that was last drawn for the name box, and in which language, until the player goes on with it. */
let offered: { name: string; tag: string } | null = null;

export function offerName(): void {
  offered = { name: suggestName(), tag: language.peek().tag };
  name.value = offered.name;
}

/** Draws the offered name anew when the language changes. The returned function stops that for good. */
export function followLanguage(): () => void {
  const stop = language.subscribe(({ tag }) => {
    if (offered?.name === name.peek() && offered.tag !== tag) offerName();
  });
  return () => {
    stop();
    offered = null;
  };
}

/** How long the first page waits for the profile's name. */
const RECALL_MS = 1500;

/**
 * Gives a name to a browser that has none stored. Safari deletes storage after a week without a visit and
 * keeps the cookie, and a name made up then would rename the profile. So the profile is asked first.
 */
export async function recallName(languageLoaded: Promise<unknown>): Promise<void> {
  if (name.value) return;
  const recalled = api<Profile | undefined>(withoutNewCookie('profile')).then(
    (profile) => {
      if (profile?.name && (!name.value || name.value === offered?.name)) name.value = profile.name;
    },
    () => {},
  );
  await Promise.race([recalled, new Promise((done) => setTimeout(done, RECALL_MS))]);
  await languageLoaded;
  if (!name.value) offerName();
}

/**
 * The secret by which a room knows this browser. It reclaims a seat and the host's role, so it goes into the
 * hello and nowhere else.
 */
export const device = stored('device', '', isText);
device.value ||= newSecret();
