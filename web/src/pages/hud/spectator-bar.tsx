import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { language, t } from '../../i18n/index.ts';
import { Icon } from '../parts/icon.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { Who } from '../parts/who.tsx';
import { useWatched } from './watched.ts';

const ARROWS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** Steps through the whole arena and each lantern in turn. */
export function SpectatorBar({ children }: { children?: ComponentChildren }) {
  const { viewing, roster } = useWatched();
  const { follow } = viewing;
  const seated = roster.members.filter((member) => member.seated);
  const followed = seated.find(({ id }) => id === follow.value);
  const step = (by: number) => {
    const views = [null, ...seated.map(({ id }) => id)];
    follow.value = views.at((views.indexOf(follow.value) + by) % views.length) ?? null;
  };

  useEffect(() => {
    const onKey = ({ key, target }: KeyboardEvent) => {
      // A text box, a slider and a list use the arrows themselves.
      const taken = target instanceof Element && target.closest('input, select, dialog');
      if (ARROWS[key] && !taken) step(language.value.dir ? -ARROWS[key] : ARROWS[key]);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [roster]);

  const arrow = (by: number) => (
    <button
      type="button"
      class="button square"
      aria-label={by < 0 ? t('Follow previous') : t('Follow next')}
      onMouseDown={keepFocus}
      onClick={() => step(by)}
    >
      <Icon name={by < 0 ? 'back' : 'next'} />
    </button>
  );
  return (
    <div class="glass spectator-bar row">
      {arrow(-1)}
      <p role="status">
        {/* translators: Above the name of the player whom the camera follows. */}
        <small class="quiet">{viewing.followHidden.value ? t('Hidden') : t('Watching')}</small>
        {followed ? <Who who={followed} /> : t('The whole arena')}
      </p>
      {arrow(1)}
      {followed && (
        <button
          type="button"
          class="button square"
          aria-label={t('Whole arena')}
          title={t('Whole arena')}
          onMouseDown={keepFocus}
          onClick={() => {
            follow.value = null;
          }}
        >
          <Icon name="expand" />
        </button>
      )}
      {children}
    </div>
  );
}
