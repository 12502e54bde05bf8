// The inside of the dialog that lazy.tsx opens.

import { useSignal } from '@preact/signals';
import { useId } from 'preact/hooks';
import { MAX_TEXT_BYTES } from '../../../../shared/protocol/protocol.ts';
import { msg, t } from '../../i18n/index.ts';
import type { MapInfo } from '../api.gen.ts';
import { api } from '../api.ts';
import { Problem, useRequest } from '../parts/request.tsx';
import { TextBox } from '../parts/text-box.tsx';
import { ShownError } from '../problem.ts';
import { MapCard, titleOf } from './card.tsx';
import type { PickerProps } from './lazy.tsx';
import { mapIdIn } from './link.ts';
import { BUILT_IN, GENERATED, MapList, MOST_PLAYED, NEWEST, OWN, SourceChoice } from './list.tsx';

export function Picker({ chosen, players = 0, builtInOnly, onPick }: PickerProps) {
  const source = useSignal(BUILT_IN);
  const cards = useId();
  const pick = (map: MapInfo) =>
    onPick({ map: '', layout: '', [map.kind === 'layout' ? 'layout' : 'map']: map.id, title: titleOf(map) });
  const isChosen = ({ id, kind }: MapInfo) =>
    kind === 'layout' ? !chosen?.map && chosen?.layout === id : chosen?.map === id;
  return (
    <div class="stack map-picker">
      <SourceChoice
        sources={[BUILT_IN, GENERATED, ...(builtInOnly ? [] : [OWN, NEWEST, MOST_PLAYED])]}
        value={source.value}
        onChange={(next) => {
          source.value = next;
        }}
      />
      {!builtInOnly && <PastedLink onFound={pick} />}
      <MapList
        key={source.value.query}
        source={source.value}
        show={(map) => (
          <button
            type="button"
            class="map-card"
            aria-label={titleOf(map)}
            aria-describedby={`${cards}-${map.id}`}
            aria-current={isChosen(map)}
            disabled={map.held}
            onClick={() => pick(map)}
          >
            <span id={`${cards}-${map.id}`}>
              <MapCard map={map} players={players} />
            </span>
          </button>
        )}
      />
    </div>
  );
}

function PastedLink({ onFound }: { onFound: (map: MapInfo) => void }) {
  const text = useSignal('');
  const { problem, run } = useRequest();
  const box = useId();
  const find = () =>
    run(async () => {
      const id = mapIdIn(text.value);
      if (!id) throw new ShownError(msg('That is not a map’s link. One has /m/ in it.'));
      onFound(await api<MapInfo>(`maps/${id}`));
    });
  return (
    <>
      <div class="row map-link">
        <label for={box} class="quiet">
          {t('Or paste a link')}
        </label>
        <TextBox id={box} text={text} bytes={MAX_TEXT_BYTES} autoCapitalize="none" onEnter={find} />
        <button type="button" class="button small" onClick={find}>
          {/* translators: A verb, on a button: play on the map whose link was pasted. */}
          {t('Use it')}
        </button>
      </div>
      <Problem text={problem.value} />
    </>
  );
}
