// A replay's screen: the spectator's HUD, and under it the playback controls.

import { useComputed, useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { STEPS_PER_SECOND } from '../../../../shared/motion/motion.ts';
import { formatClock, formatDate, formatNumber, msgIn, t } from '../../i18n/index.ts';
import { titleText } from '../../i18n/server.ts';
import { bigThefts, type Playback, type Theft } from '../../play/playback.ts';
import { Clock } from '../hud/clock.tsx';
import { HudFrame } from '../hud/frame.tsx';
import { FlankingMeters } from '../hud/game-meters.tsx';
import { HousePanels } from '../hud/house-panels.tsx';
import { Leaders, ScoreTable } from '../hud/scores.tsx';
import { SpectatorBar } from '../hud/spectator-bar.tsx';
import { FeedLines } from '../hud/talk.tsx';
import { WatchedContext } from '../hud/watched.ts';
import { useTitle } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { hasModifier, letterOf } from '../parts/keys.ts';
import { Link } from '../parts/link.tsx';
import { keepFocus } from '../parts/text-box.tsx';
import { headlineOf } from '../results/headline.ts';
import { reasonOf } from '../results/verdict.ts';
import { urlOf } from '../router.ts';
import { missingText } from './missing.ts';
import type { ReplayViewing } from './viewing.ts';
import './screen.css';

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const MARKS = 8;
/** A mark on the timeline seeks to a little before its theft, so that the throw is seen. */
const RUN_UP = 2 * STEPS_PER_SECOND;

const timeOf = (step: number) => formatClock(Math.floor(step / STEPS_PER_SECOND));

function togglePause({ playing, position, replay }: Playback): void {
  if (position.value === replay.length) position.value = 0;
  playing.value = !playing.value;
}

function showTheft({ playback, follow }: ReplayViewing, { step, who }: Theft): void {
  playback.position.value = step - RUN_UP;
  follow.value = who;
  playback.playing.value = true;
}

export function ReplayScreen({ id, viewing }: { id: string; viewing: ReplayViewing }) {
  const { playback } = viewing;
  const { replay, roster, sync } = playback;
  const over = useComputed(() => playback.position.value === replay.length).value;
  const title = titleText(roster.value);
  useTitle(t('Replay of {title}', { title }));
  const missing = missingText(replay.missing);
  const thefts = useMemo(() => bigThefts(replay, MARKS), [replay]);
  const table = useSignal(false);
  const toggleTable = () => {
    table.value = !table.value;
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.repeat || hasModifier(event)) return;
      // Space presses a button that has the focus, and opens a list.
      const taken = event.target instanceof Element && event.target.closest('button, select');
      if (event.code === 'Space' && !taken) togglePause(playback);
      else if (letterOf(event) === 's') toggleTable();
      else if (event.key === 'Escape') table.value = false;
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [playback]);

  const ending = over && (
    <div class="callout" role="status">
      {/* translators: A heading, when a recording ends before its round did. */}
      <b>{replay.results ? headlineOf(replay.results, undefined) : t('Cut short')}</b>
      {replay.results?.reason && <p dir="auto">{reasonOf(replay.results)}</p>}
      {!replay.results && <p>{t('The recording stops here, before the round did.')}</p>}
    </div>
  );
  return (
    <WatchedContext.Provider value={{ viewing, roster: roster.value, sync, you: 0 }}>
      <HudFrame kind="replaying" callout={ending}>
        <Clock />
        <FlankingMeters of={playback.panels} />
        <Leaders onPress={toggleTable} />
        <div class="hud-side">
          <div class="hud-notes">
            {missing && <p class="glass replay-missing">{missing}</p>}
            <HousePanels of={playback.panels} />
            <FeedLines />
          </div>
        </div>
        <section class="glass transport" aria-label={t('Replay')}>
          <Timeline viewing={viewing} thefts={thefts} />
          <div class="transport-title">
            <h1>
              <bdi translate={false}>{title}</bdi>
            </h1>
            <small class="quiet">
              {formatDate(replay.playedAt, { dateStyle: 'medium', timeStyle: 'short' })}
            </small>
          </div>
          <SpectatorBar />
          <Buttons viewing={viewing} thefts={thefts} />
        </section>
        <div class="hud-tools">
          <Link to="" class="glass tool">
            <Icon name="leave" />
            <span class="unseen">{t('Home')}</span>
          </Link>
          <a
            class="glass tool"
            href={urlOf(`api/replays/${id}/file`)}
            download
            aria-label={t('Download')}
            title={t('Download')}
          >
            <Icon name="download" />
          </a>
        </div>
        {table.value && (
          <ScoreTable onPress={toggleTable} tags={({ bot }) => bot && <span class="tag">{t('bot')}</span>} />
        )}
      </HudFrame>
    </WatchedContext.Provider>
  );
}

interface TransportProps {
  viewing: ReplayViewing;
  thefts: Theft[];
}

function Timeline({ viewing, thefts }: TransportProps) {
  const { replay, position } = viewing.playback;
  const time = useComputed(() => timeOf(position.value));
  return (
    // Time runs from left to right in every language, as in a video player.
    <div class="timeline" dir="ltr" translate={false}>
      <span class="timeline-time">{time}</span>
      <div class="timeline-track">
        <input
          type="range"
          aria-label={t('Position')}
          aria-valuetext={time}
          max={replay.length}
          step="any"
          value={position}
          onInput={({ currentTarget }) => {
            position.value = currentTarget.valueAsNumber;
          }}
          // With the focus it would take the arrow keys, which choose whom to follow.
          onPointerUp={({ currentTarget }) => currentTarget.blur()}
        />
        {thefts.map((theft) => {
          const { step, thief, victim, amount } = theft;
          // translators: A moment of a replay. The amount is of sparks.
          const story = t('{time}: {thief} knocked {amount} loose from {victim}', {
            time: timeOf(step),
            thief,
            amount,
            victim,
          });
          return (
            <button
              key={step}
              type="button"
              class="theft"
              style={{ left: `${(100 * step) / replay.length}%` }}
              aria-label={story}
              title={story}
              onMouseDown={keepFocus}
              onClick={() => showTheft(viewing, theft)}
            >
              <span>{formatNumber(amount)}</span>
            </button>
          );
        })}
      </div>
      <span class="timeline-time quiet">{timeOf(replay.length)}</span>
    </div>
  );
}

function Buttons({ viewing, thefts }: TransportProps) {
  const { playback } = viewing;
  const { playing, speed, position } = playback;
  const pointed = useRef(false);
  const nextTheft = () => {
    const theft = thefts.find(({ step }) => step - RUN_UP > position.value) ?? thefts[0];
    if (theft) showTheft(viewing, theft);
  };
  return (
    <div class="transport-buttons row">
      <select
        class="input"
        dir="ltr"
        aria-label={t('Speed')}
        value={speed.value}
        onChange={({ currentTarget }) => {
          speed.value = Number(currentTarget.value);
          // After a choice by pointer, the keys go back to the replay.
          if (pointed.current) currentTarget.blur();
        }}
        onPointerDown={() => {
          pointed.current = true;
        }}
        onBlur={() => {
          pointed.current = false;
        }}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            {formatNumber(times)}×
          </option>
        ))}
      </select>
      {thefts.length > 0 && (
        <button
          type="button"
          class="button square"
          aria-label={t('Next big theft')}
          title={t('Next big theft')}
          onMouseDown={keepFocus}
          onClick={nextTheft}
        >
          <Icon name="flag" />
        </button>
      )}
      <button
        type="button"
        class="button primary square"
        aria-label={playing.value ? t('Pause') : t(msgIn('replay', 'Play'))}
        onMouseDown={keepFocus}
        onClick={() => togglePause(playback)}
      >
        <Icon name={playing.value ? 'pause' : 'play'} />
      </button>
    </div>
  );
}
