import type { Results, Standing } from '../../../../shared/protocol/protocol.ts';
import { formatOrdinal, t } from '../../i18n/index.ts';
import { gameOf } from '../../play/game.ts';
import { colourOf, teamName } from '../../render/palette.ts';
import { sparkPicture } from '../../render/pictures.ts';
import { columnText } from '../game-text.ts';
import { rankTeams } from '../hud/ranking.ts';
import { Portrait, type Seat, Who } from '../parts/who.tsx';
import { useRoom } from '../room/context.ts';
import { findPlayer } from './same-player.ts';
import './podium.css';

export const PODIUM_STEPS = 3;
const LANTERNS_ON_A_STEP = 3;
const LANTERNS_IN_A_ROW = 6;

function stepsOf(results: Results) {
  const { standings, teams } = results;
  // A mode places the teams itself, and may place a team's players apart.
  const placeOf = (team: number) => standings.find((standing) => standing.team === team)?.place;
  if (teams.length === 0 || standings.some(({ team, place }) => place !== placeOf(team)))
    return standings.map((who) => ({ who, place: who.place, score: who.score, lanterns: [who] }));
  return rankTeams(teams)
    .map(({ team, place, score }) => ({
      who: { name: teamName(team), slot: 0, team },
      place: (gameOf(results) && placeOf(team)) || place,
      score,
      lanterns: standings.filter((standing) => standing.team === team).slice(0, LANTERNS_ON_A_STEP),
    }))
    .sort((a, b) => a.place - b.place);
}

function useLooks(): (standing: Standing) => number | undefined {
  const { members } = useRoom().roster;
  return (standing) => findPlayer(members, standing)?.look;
}

/** Takes the podium's place when all have won or lost together. */
export function JointOutcome({ standings, won }: { standings: Standing[]; won: boolean }) {
  const lookOf = useLooks();
  return (
    <div class={won ? 'company' : 'company beaten'}>
      {standings.slice(0, LANTERNS_IN_A_ROW).map((each) => (
        <Portrait key={each.id} who={{ ...each, look: lookOf(each) }} mood={won ? 'happy' : 'hurt'} />
      ))}
    </div>
  );
}

export function RoundPodium({ results }: { results: Results }) {
  const lookOf = useLooks();
  const steps = stepsOf(results).map(({ score, lanterns, ...step }) => ({
    ...step,
    score: columnText(gameOf(results), score),
    lanterns: lanterns.map((each) => ({ ...each, look: lookOf(each) })),
  }));
  return <Podium steps={steps} />;
}

interface PodiumStep {
  /** A player, or a team shown like one. */
  who: Seat & { name: string };
  place: number;
  score?: string;
  /** Those who stand on it. Without them it is `who`. */
  lanterns?: Seat[];
}

/** The best of a round, a cup or a tournament. `steps` are in order of place. */
export function Podium({ steps }: { steps: readonly PodiumStep[] }) {
  return (
    <ol class="podium" aria-label={t('Podium')}>
      {steps.slice(0, PODIUM_STEPS).map(({ who, place, score, lanterns = [who] }, index) => (
        <li key={index} class={`place-${place}`} style={{ '--light': colourOf(who) }}>
          <div class="podium-lanterns">
            {lanterns.map((each, index) => (
              <Portrait key={index} who={each} mood={place === 1 ? 'happy' : 'calm'} />
            ))}
          </div>
          <Who who={who} />
          <div class="podium-step">
            <b>{score ?? formatOrdinal(place)}</b>
            {score !== undefined && <span>{formatOrdinal(place)}</span>}
          </div>
        </li>
      ))}
    </ol>
  );
}

const SPARKLES = 18;
/** Multiples of the golden ratio scatter evenly, and the same way each time. */
const SCATTER = 0.618;

/** Sparks that drift up behind the podium, once. */
export function Sparkles() {
  return (
    <div class="sparkles">
      {Array.from({ length: SPARKLES }, (_, n) => (
        <img
          key={n}
          src={sparkPicture(n % 3 === 0)}
          alt=""
          style={{ left: `${((n * SCATTER) % 1) * 96}%`, animationDelay: `${n * 0.12}s` }}
        />
      ))}
    </div>
  );
}
