// A replay's screen: the spectator's HUD, and under it the playback controls.

import { useComputed } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import { STEPS_PER_SECOND } from '../../../../shared/motion/motion.ts';
import { bigThefts, type Playback } from '../../play/playback.ts';
import { Clock } from '../hud/clock.tsx';
import { HousePanels } from '../hud/house-panels.tsx';
import { Leaders } from '../hud/scores.tsx';
import { SpectatorBar } from '../hud/spectator-bar.tsx';
import { FeedLines } from '../hud/talk.tsx';
import { WatchedContext } from '../hud/watched.ts';
import { useTitle } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { Link } from '../parts/link.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { headlineOf } from '../results/headline.ts';
import { urlOf } from '../router.ts';
import { clockText, isolate } from '../text.ts';
import type { ReplayViewing } from './viewing.ts';
import './screen.css';

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const MARKS = 8;
/** A mark on the timeline seeks to a little before its theft, so that the throw is seen. */
const RUN_UP = 2 * STEPS_PER_SECOND;

const timeOf = (step: number) => clockText(Math.floor(step / STEPS_PER_SECOND));

function togglePause({ playing, position, replay }: Playback): void {
  if (position.value === replay.length) position.value = 0;
  playing.value = !playing.value;
}

export function ReplayScreen({ id, viewing }: { id: string; viewing: ReplayViewing }) {
  const { playback } = viewing;
  const { replay, roster, sync } = playback;
  const over = useComputed(() => playback.position.value === replay.length).value;
  const { title } = roster.value.settings;
  useTitle(`Replay of ${isolate(title)}`);
  useEffect(() => {
    const onKey = ({ code, target, repeat }: KeyboardEvent) => {
      if (code === 'Space' && target === document.body && !repeat) togglePause(playback);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [playback]);

  return (
    <WatchedContext.Provider value={{ viewing, roster: roster.value, sync, you: 0 }}>
      <main class="hud replay-screen">
        <Clock />
        <Leaders />
        <HousePanels of={playback.panels} />
        {over && (
          <div class="callout" role="status">
            <b>{replay.results ? headlineOf(replay.results, undefined) : 'Cut short'}</b>
            {!replay.results && <p>The recording stops here, before the round did.</p>}
          </div>
        )}
        <div class="replay-foot">
          <FeedLines />
          <section class="glass transport" aria-label="Replay">
            <Timeline viewing={viewing} />
            <div class="transport-title">
              <h1>
                <bdi>{title}</bdi>
              </h1>
              <small class="quiet">
                {replay.playedAt.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })} ·{' '}
                <a href={urlOf(`api/replays/${id}/file`)} download>
                  Download
                </a>{' '}
                · <Link to="">Home</Link>
              </small>
            </div>
            <SpectatorBar />
            <Buttons playback={playback} />
          </section>
        </div>
      </main>
    </WatchedContext.Provider>
  );
}

function Timeline({ viewing: { playback, follow } }: { viewing: ReplayViewing }) {
  const { replay, position, playing } = playback;
  const thefts = useMemo(() => bigThefts(replay, MARKS), [replay]);
  const time = useComputed(() => timeOf(position.value));
  return (
    <div class="timeline">
      <span class="timeline-time">{time}</span>
      <div class="timeline-track">
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={time}
          max={replay.length}
          step="any"
          value={position}
          onInput={({ currentTarget }) => {
            position.value = currentTarget.valueAsNumber;
          }}
        />
        {thefts.map(({ step, who, thief, victim, amount }) => {
          const story = `${timeOf(step)}: ${isolate(thief)} knocked ${amount} loose from ${isolate(victim)}`;
          return (
            <button
              key={step}
              type="button"
              class="theft"
              style={{ left: `${(100 * step) / replay.length}%` }}
              aria-label={story}
              title={story}
              onMouseDown={keepFocus}
              onClick={() => {
                position.value = step - RUN_UP;
                follow.value = who;
                playing.value = true;
              }}
            >
              {amount}
            </button>
          );
        })}
      </div>
      <span class="timeline-time quiet">{timeOf(replay.length)}</span>
    </div>
  );
}

function Buttons({ playback }: { playback: Playback }) {
  const { playing, speed } = playback;
  return (
    <div class="transport-buttons row">
      <select
        class="input"
        aria-label="Speed"
        value={speed.value}
        onChange={({ currentTarget }) => {
          speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            {times}×
          </option>
        ))}
      </select>
      <button
        type="button"
        class="button primary square"
        aria-label={playing.value ? 'Pause' : 'Play'}
        onMouseDown={keepFocus}
        onClick={() => togglePause(playback)}
      >
        <Icon name={playing.value ? 'pause' : 'play'} />
      </button>
    </div>
  );
}
