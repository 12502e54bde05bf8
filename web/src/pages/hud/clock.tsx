import { Weather } from '../../../../shared/protocol/protocol.ts';
import { WEATHERS } from '../lore.ts';
import { Icon } from '../parts/icon.tsx';
import { clockText } from '../text.ts';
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
        <p role="timer" aria-label="Time left" translate={false}>
          {clockText(left.value)}
        </p>
        <div class="meter">
          <div style={{ transform: `scaleX(${remaining.value})` }} />
        </div>
      </div>
      {lore && (
        <p key={sky} class={changing ? 'glass weather coming' : 'glass weather'}>
          <b class="weather-name">
            <Icon name={lore.icon} /> {lore.name}
            {changing && (
              <>
                {' '}
                in <span translate={false}>{clockText(comingIn.value)}</span>
              </>
            )}
          </b>{' '}
          <span class="quiet weather-effect">{lore.effect}</span>
        </p>
      )}
    </div>
  );
}
