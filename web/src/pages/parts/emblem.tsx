import type { Emblem } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { pictureOf, thingColour } from '../../render/emblems.ts';

/** One of a mode's small pictures, in its team's colour if it has one. */
export function EmblemMark({ emblem, team = 0 }: { emblem: Emblem; team?: number }) {
  const { name, outline } = pictureOf(emblem);
  return (
    <svg class="emblem" viewBox="-1 -1 2 2" role="img" aria-label={t(name)}>
      <path d={outline} fill={thingColour({ emblem, team })} />
    </svg>
  );
}
