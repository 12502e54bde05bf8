// The option cupPlaylist: a mode and a place for each round, either of which may be left to chance.

import { useSignal } from '@preact/signals';
import { formatNumber, t } from '../../i18n/index.ts';
import { gameName } from '../game-text.ts';
import { useSetting } from '../lobby/use-setting.ts';
import { MapPicker } from '../maps/lazy.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { Icon } from '../parts/icon.tsx';
import { useRoom } from '../room/context.ts';
import { LAYOUT_CHOICES } from '../room/options.gen.ts';
import { modeName, placeName } from './names.ts';
import { HowItIsScored } from './rounds.tsx';

const DRAWN = 'any';

type Wish = { game: string; place: string };

function wishesOf(playlist: string, rounds: number): Wish[] {
  const given = playlist.split(',');
  return Array.from({ length: rounds }, (_, index) => {
    const [game, place] = given[index]?.split(':') ?? [];
    return { game: game || DRAWN, place: place || DRAWN };
  });
}

export function CupPlaylist() {
  const { session, roster, hosting } = useRoom();
  const live = useSetting('cupPlaylist', roster.settings.cupPlaylist ?? '');
  const choosing = useSignal<{ round: number; what: keyof Wish } | null>(null);
  const [wishes, games] = [wishesOf(live.value, roster.settings.cupRounds ?? 0), session.games.value];
  const close = () => {
    choosing.value = null;
  };
  const change = (round: number, to: Partial<Wish>) => {
    const next = wishes.map((wish, index) => (index === round ? { ...wish, ...to } : wish));
    live.onChange(next.map(({ game, place }) => `${game}:${place}`).join());
    close();
  };
  const ask = (round: number, what: keyof Wish) => () => {
    choosing.value = { round, what };
  };
  const { round = 0, what } = (hosting && choosing.value) || {};
  const place = wishes[round]?.place ?? DRAWN;
  const isLayout = LAYOUT_CHOICES.some(({ name }) => name === place);

  return (
    <>
      <ol class="cup-rounds" aria-label={t('Playlist')}>
        {wishes.map((wish, index) => (
          <li key={index}>
            <b>{formatNumber(index + 1)}</b>
            <button type="button" class="button small" onClick={ask(index, 'game')}>
              <bdi>{wish.game === DRAWN ? t('Any mode') : modeName(wish.game, games)}</bdi>
            </button>
            <button type="button" class="button small" onClick={ask(index, 'place')}>
              <bdi>{wish.place === DRAWN ? t('Any map') : placeName(wish.place)}</bdi>
            </button>
            {hosting && (
              <button
                type="button"
                class="button small square bare"
                aria-label={t('Leave round {number} to chance', { number: index + 1 })}
                onClick={() => change(index, { game: DRAWN, place: DRAWN })}
              >
                <Icon name="dice" />
              </button>
            )}
          </li>
        ))}
      </ol>
      <HowItIsScored />
      {what === 'game' && (
        <Dialog title={t('Round {number}', { number: round + 1 })} onClose={close}>
          <div class="menu">
            {[
              { id: DRAWN, name: t('Any mode') },
              ...games.map(({ info }) => ({ id: info.id, name: gameName(info) })),
            ].map(({ id, name }) => (
              <button
                key={id}
                type="button"
                class="button"
                aria-pressed={id === wishes[round]?.game}
                onClick={() => change(round, { game: id })}
              >
                <bdi>{name}</bdi>
              </button>
            ))}
          </div>
        </Dialog>
      )}
      {what === 'place' && (
        <MapPicker
          chosen={{ map: isLayout ? '' : place, layout: isLayout ? place : '' }}
          players={roster.members.filter(({ seated }) => seated).length}
          onPick={({ map, layout }) => change(round, { place: map || layout })}
          onClose={close}
        />
      )}
    </>
  );
}
