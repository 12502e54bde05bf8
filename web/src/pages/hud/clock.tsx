import { Weather } from '../../../../shared/protocol/protocol.ts';
import { formatClock, t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { WEATHERS } from '../lore.ts';
import { Icon } from '../parts/icon.tsx';
import { useWatched } from './watched.ts';

/** The time left, and under it the weather. */
export function Clock() {
  const { left, remaining, golden, weather, coming, comingIn } = useWatched().viewing.readout;
  const changing = coming.value !== weather.value;
  const sky = changing ? coming.value : weather.value;
  const lore = (changing || sky !== Weather.Clear) && WEATHERS[sky];
  return (
    <div class="hud-top">
      <div class={golden.value ? 'glass clock golden' : 'glass clock'}>
        <p role="timer" aria-label={t('Time left')} translate={false}>
          {formatClock(left.value)}
        </p>
        <div class="meter">
          <div style={{ transform: `scaleX(${remaining.value})` }} />
        </div>
      </div>
      {lore && (
        <p key={sky} class={changing ? 'glass weather coming' : 'glass weather'}>
          <b class="weather-name">
            <Icon name={lore.icon} /> {/* translators: A forecast, such as “Fog in 0:05”. */}
            {changing ? (
              <Trans
                id="{weather} in {time}"
                values={{
                  weather: lore.name,
                  time: <bdi translate={false}>{formatClock(comingIn.value)}</bdi>,
                }}
              />
            ) : (
              t(lore.name)
            )}
          </b>{' '}
          <span class="quiet weather-effect">{t(lore.effect)}</span>
        </p>
      )}
    </div>
  );
}
