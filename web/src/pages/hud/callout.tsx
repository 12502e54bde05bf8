import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from '@preact/signals';
import { Flags, Phase, Win } from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { serverText } from '../../i18n/server.ts';
import { isPutOut, scoresSparks } from '../../play/game.ts';
import { CommandButton } from '../room/actions.tsx';
import { useRoom } from '../room/context.ts';

/** True for a while after the condition turns true. It does not count if it was true from the start. */
function useMoment(condition: ReadonlySignal<boolean>, ms: number): boolean {
  const recent = useSignal(false);
  const before = useSignal(condition.peek());
  useSignalEffect(() => {
    recent.value = condition.value && !before.peek();
    before.value = condition.value;
    const timer = setTimeout(() => {
      recent.value = false;
    }, ms);
    return () => clearTimeout(timer);
  });
  return recent.value;
}

/** The latest shout of a house rule. Shouts from before this component was mounted are ignored. */
function useShout(): string {
  const { shout } = useRoom().session;
  const done = useSignal(shout.peek());
  useSignalEffect(() => {
    const timer = setTimeout(
      () => {
        done.value = shout.peek();
      },
      shout.value ? 2200 : 0,
    );
    return () => clearTimeout(timer);
  });
  return shout.value && shout.value !== done.value ? serverText(shout.value) : '';
}

/** The big words above the player's lantern. */
export function Callout() {
  const { visit, hosting } = useRoom();
  const { phase, wait, flags, golden, left, game } = visit.readout;
  const begun = useMoment(
    useComputed(() => phase.value === Phase.Play),
    900,
  );
  const turnedGolden = useMoment(golden, 3000);
  const out = useComputed(() => isPutOut(game.state.value));
  const justOut = useMoment(out, 2500);
  const shout = useShout();

  if (phase.value === Phase.Paused) {
    return (
      <div class="callout paused">
        <b>{t('Paused')}</b>
        {hosting ? (
          <CommandButton verb="resume" class="primary">
            {t('Resume')}
          </CommandButton>
        ) : (
          <p>{t('The clock is stopped')}</p>
        )}
      </div>
    );
  }
  if (phase.value === Phase.Countdown)
    return <Words key={wait.value} big={Math.max(1, wait.value)} look="count" />;
  if (phase.value !== Phase.Play) return null;
  // translators: “Go!” at the end of the countdown, said to lanterns.
  if (begun) return <Words key="go" big={t('Glow!')} look="count" />;
  if (justOut) return <Words key="out" big={t('You are out')} look="snuffed" />;
  if (flags.value & Flags.Snuffed && !out.value) {
    const note = scoresSparks(game.info.value) ? t('What you banked is safe. Relighting…') : t('Relighting…');
    // Where the last one lit wins, the mode is about to say that there is no return.
    const returns = game.info.value?.win !== Win.Survival;
    return <Words key="snuffed" big={t('Snuffed!')} small={returns ? note : undefined} look="snuffed" />;
  }
  if (shout) return <Words key={shout} big={shout} look="shout" />;
  if (turnedGolden)
    return (
      <Words
        key="golden"
        big={t('Golden hour')}
        small={t('New sparks are golden until the end')}
        look="high"
      />
    );
  return left.value <= 5 && left.value > 0 && <Words key={left.value} big={left.value} look="high" />;
}

function Words({ big, small, look }: { big: string | number; small?: string; look: string }) {
  return (
    <div class={`callout ${look}`}>
      <b dir="auto" translate={typeof big === 'string'}>
        {big}
      </b>
      {small && <p>{small}</p>}
    </div>
  );
}
