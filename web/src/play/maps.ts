import { t } from '../i18n/index.ts';
import { BUILT_IN_MAPS } from './maps.gen.ts';

/** A map's name as the server sends it, to show. A built-in map's is translated, and any other is its author's own. */
export function mapTitle(name: string): string {
  const builtIn = BUILT_IN_MAPS.find((map) => map.name.id === name);
  return builtIn ? t(builtIn.name) : name;
}
