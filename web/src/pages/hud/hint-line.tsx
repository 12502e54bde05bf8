import type { ComponentChildren } from 'preact';
import { BIG_LOAD } from '../../../../shared/motion/motion.gen.ts';
import { type Action, bindings, keyLabel } from '../../controls/bindings.ts';
import { dimToggles } from '../../controls/dim.ts';
import { t } from '../../i18n/index.ts';
import { Trans } from '../../i18n/trans.tsx';
import { scoresSparks } from '../../play/game.ts';
import { inputDevice } from '../devices.ts';
import { useRoom } from '../room/context.ts';
import { ACTION_NAMES } from './action-names.ts';
import type { Hint } from './hints.ts';

/** The keys that the player has bound to some actions. */
export function KeysFor({ actions }: { actions: Action[] }) {
  return actions.map((action) => (
    <kbd key={action} translate={false}>
      {keyLabel(bindings.value[action])}
    </kbd>
  ));
}

/** `forSparks` is whether the round is played for them. */
function wording(hint: Hint, forSparks: boolean): ComponentChildren {
  const by = <Way,>(ways: Record<'keyboard' | 'touch' | 'gamepad', Way>) => ways[inputDevice.value];
  const button = (action: Action, pad: string) =>
    by({
      keyboard: <KeysFor actions={[action]} />,
      touch: <b>{t(ACTION_NAMES[action])}</b>,
      gamepad: <kbd translate={false}>{pad}</kbd>,
    });
  const keys = (
    <bdi dir="ltr">
      <KeysFor actions={['up', 'left', 'down', 'right']} />
    </bdi>
  );
  switch (hint) {
    case 'move':
      if (!forSparks) {
        return by<ComponentChildren>({
          keyboard: <Trans id="{keys} to move" values={{ keys }} />,
          // translators: The screen’s left in every language: the controls are not mirrored.
          touch: t('Drag on the left to move'),
          gamepad: t('Left stick to move'),
        });
      }
      return by<ComponentChildren>({
        keyboard: <Trans id="{keys} to move. Gather the sparks!" values={{ keys }} />,
        // translators: The screen’s left in every language: the controls are not mirrored.
        touch: t('Drag on the left to move. Gather the sparks!'),
        gamepad: t('Left stick to move. Gather the sparks!'),
      });
    case 'throw':
      return by<ComponentChildren>({
        keyboard: (
          <Trans
            id="Click or press {key} to throw a spark, and knock theirs loose"
            values={{ key: <KeysFor actions={['throw']} /> }}
          />
        ),
        // translators: The screen’s right in every language: the controls are not mirrored.
        touch: t('Tap on the right to throw a spark, and knock theirs loose'),
        gamepad: t('Pull the trigger to throw a spark, and knock theirs loose'),
      });
    case 'bank':
      return t('Bank your sparks in the blue beacon’s ring, where nobody can steal them');
    case 'dash':
      return <Trans id="Under fire? {key} darts you out of trouble" values={{ key: button('dash', 'A') }} />;
    case 'flare':
      return (
        <Trans id="Too close? {key} blasts and burns all around you" values={{ key: button('flare', 'B') }} />
      );
    case 'dim':
      return inputDevice.value === 'touch' || dimToggles.value ? (
        <Trans
          id="Press {key} to close your shutters, and foes lose you"
          values={{ key: button('dim', 'LB') }}
        />
      ) : (
        <Trans
          id="Hold {key} to close your shutters, and foes lose you"
          values={{ key: button('dim', 'LB') }}
        />
      );
    case 'dimmed':
      return t('With your shutters closed you neither gather nor bank');
    case 'ambush':
      return t('A throw from hiding is an ambush: it spills half of their load');
    case 'grass':
      return t('Tall grass hides you, but each pickup shows you for a moment');
    case 'greed':
      return t('Greed pays: bank {count} or more at once for a bonus', { count: BIG_LOAD });
    case 'moth':
      return t('Moths bite inside their red ring. Stay just outside to scorch them');
    case 'charm':
      return t('A moth dropped a charm. Pick it up for a moment of power');
  }
}

export function HintLine() {
  const { hints, readout } = useRoom().visit;
  const hint = hints.shown.value;
  return (
    <div class="hint-line" role="status">
      {hint && (
        <p key={hint} class="hint">
          {wording(hint, scoresSparks(readout.game.info.value))}
        </p>
      )}
    </div>
  );
}
