// Choosing the mode: cards for the host, the chosen one for everybody, and its own options.

import { useId } from 'preact/hooks';
import {
  type GameInfo,
  type GameOption,
  type OfferedGame,
  OptionKind,
  Win,
} from '../../../../shared/protocol/protocol.ts';
import { t } from '../../i18n/index.ts';
import { gameDescription, gameGoal, gameName, gameText, SPARKS } from '../game-text.ts';
import { Choice, Slider, Switch } from '../parts/fields.tsx';
import { Icon, type IconName } from '../parts/icon.tsx';
import { useRoom } from '../room/context.ts';
import { chosenGame } from '../room/round-rules.ts';
import { useSetting } from './use-setting.ts';
import './games.css';

const WIN_ICONS: Readonly<Record<Win, IconName>> = {
  [Win.Points]: 'trophy',
  [Win.Survival]: 'moon',
  [Win.Together]: 'people',
};

export function Games() {
  const { session, roster, hosting } = useRoom();
  const live = useSetting('game', roster.settings.game ?? SPARKS);
  const [games, chosen, heading] = [session.games.value, chosenGame(session), useId()];
  if (!chosen) return null;
  return (
    <>
      <h2 id={heading}>{t('Game')}</h2>
      {hosting && (
        <div class="game-cards" role="radiogroup" aria-labelledby={heading}>
          {games.map(({ info }) => (
            <GameCard
              key={info.id}
              info={info}
              group={heading}
              checked={info.id === live.value}
              onChoose={() => live.onChange(info.id)}
            />
          ))}
        </div>
      )}
      <GameSummary game={chosen} />
      {chosen.options.map((option) => (
        <OwnOption key={`${chosen.info.id} ${option.id}`} info={chosen.info} option={option} />
      ))}
    </>
  );
}

interface CardProps {
  info: GameInfo;
  group: string;
  checked: boolean;
  onChoose: () => void;
}

function GameCard({ info, group, checked, onChoose }: CardProps) {
  const [name, goal] = [useId(), useId()];
  return (
    <label class="game-card">
      <input
        type="radio"
        class="covering"
        name={group}
        checked={checked}
        aria-labelledby={name}
        aria-describedby={goal}
        onChange={onChoose}
      />
      <b>
        <Icon name={checked ? 'check' : WIN_ICONS[info.win]} /> <bdi id={name}>{gameName(info)}</bdi>
      </b>
      <small id={goal} class="quiet" dir="auto">
        {gameGoal(info)}
      </small>
    </label>
  );
}

function GameSummary({ game }: { game: OfferedGame }) {
  return (
    <p class="game-summary" dir="auto" aria-live="polite">
      <b>{gameName(game.info)}</b> {gameDescription(game)}
    </p>
  );
}

function OwnOption({ info, option }: { info: GameInfo; option: GameOption }) {
  const { id, kind, min, max, choices } = option;
  const spell = (value: number) =>
    kind === OptionKind.Choice
      ? (choices[value]?.id ?? '')
      : String(kind === OptionKind.Switch ? value > 0 : value);
  const live = useSetting(id, option.value, spell);
  const label = gameText(info, option.label);
  if (kind === OptionKind.Switch)
    return <Switch label={label} value={live.value > 0} onChange={(on) => live.onChange(Number(on))} />;
  if (kind === OptionKind.Choice)
    return <Choice label={label} options={choices.map((choice) => gameText(info, choice.label))} {...live} />;
  return <Slider label={label} min={min} max={max} {...live} />;
}
