// The options layout and map, as one: the place of the next round, which the host picks by its thumbnail.

import { useSignal } from '@preact/signals';
import { Phase } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { MapPicker, type Place } from '../maps/lazy.tsx';
import { builtInMap, savedTitle, suitsText } from '../maps/words.ts';
import { NewTabLink } from '../parts/link.tsx';
import { MapThumbnail } from '../parts/map-thumbnail.tsx';
import { useRoom } from '../room/context.ts';
import { LAYOUT_CHOICES } from '../room/options.gen.ts';
import { soloOrigin } from '../room/solo.ts';
import './map-choice.css';

export function MapChoice() {
  const { session, roster, visit, hosting } = useRoom();
  const picking = useSignal(false);
  const [map, layout] = [roster.settings.map ?? '', LAYOUT_CHOICES[roster.settings.layout]];
  // Outside the lobby, the arena may be that of an earlier choice.
  const arena = visit.readout.phase.value === Phase.Lobby || soloOrigin(roster) ? session.arena.value : null;
  const known = map ? builtInMap(map)?.name : layout?.label;
  const name = <bdi translate={false}>{arena ? savedTitle(arena.name) : map}</bdi>;

  const show = (open: boolean) => () => {
    picking.value = open;
  };
  const choose = (place: Place) => {
    // A mode may have locked the layout, so the one that is set is not set again.
    const isNewLayout = !place.map && place.layout !== layout?.name;
    // untranslated: the command's argument
    session.command('set', 0, isNewLayout ? `layout ${place.layout}` : `map ${place.map || 'none'}`);
    picking.value = false;
  };
  return (
    <div class="map-choice">
      {arena && <MapThumbnail grid={arena.grid} theme={arena.theme} label={t('Map of the next arena')} />}
      <div class="stack">
        <p>
          <b class="clipped">
            {known ? t(known) : soloOrigin(roster) ? name : <NewTabLink to={`m/${map}`}>{name}</NewTabLink>}
          </b>
          {/* untranslated: the id of the generator, whose maps are made to fit */}
          {arena && <small class="quiet">{suitsText(map === 'wild' ? {} : arena)}</small>}
        </p>
        {hosting && (
          <button type="button" class="button small" onClick={show(true)}>
            {t('Choose a map')}
          </button>
        )}
      </div>
      {hosting && picking.value && (
        <MapPicker
          chosen={{ map, layout: layout?.name ?? '' }}
          players={roster.members.filter(({ seated }) => seated).length}
          onPick={choose}
          onClose={show(false)}
        />
      )}
    </div>
  );
}
