// The art of a mode's things, emblems and wisps. All draw in a box from -1 to 1.

import type { Emblem } from '../../../../shared/protocol/protocol.ts';
import { pictureOf, thingColour } from '../emblems.ts';
import { INK, mix, shapeOf, teamColour } from '../palette.ts';
import type { Brush } from './stamp.ts';
import { edged, faded, line, mirrored, oval, placed, radial } from './strokes.ts';

/** With a team, it wears the team's shape. */
export function paintEmblem(brush: Brush, emblem: Emblem, team: number): void {
  const { outline, detail } = pictureOf(emblem);
  const colour = thingColour({ emblem, team });
  edged(brush, radial(brush, 0, 0.3, 1.1, mix(colour, '#ffffff', 0.75), colour, colour), INK, 0.18, outline);
  if (team === 0) line(brush, faded(INK, 0.7), 0.1, detail);
  else
    placed(brush, 0, 0.28, 0.3, () =>
      edged(brush, '#ffffff', mix(colour, INK, 0.6), 0.45, shapeOf({ slot: 0, team })),
    );
}

export function paintTeamShape(brush: Brush, team: number, colour = teamColour(team)): void {
  edged(brush, colour, colour, 0.15, shapeOf({ slot: 0, team }));
}

/** An emblem on a dark disc, as a lantern wears it. */
export function paintMedal(brush: Brush, emblem: Emblem): void {
  oval(brush, INK, 0, 0, 1);
  oval(brush, pictureOf(emblem).colour, 0, 0, 0.92);
  oval(brush, '#241c48', 0, 0, 0.82);
  placed(brush, 0, 0, 0.68, () => paintEmblem(brush, emblem, 0));
}

/** A house, with its team's shape on the door. */
export function paintHome(brush: Brush, team: number, colour: string): void {
  edged(brush, colour, INK, 0.18, 'M0-.88L.9-.04H.66V.8H-.66V-.04H-.9Z');
  if (team > 0) placed(brush, 0, 0.24, 0.32, () => paintTeamShape(brush, team, INK));
}

export function paintTarget(brush: Brush, colour: string): void {
  for (const [i, radius] of [0.9, 0.78, 0.52, 0.3].entries()) oval(brush, i % 2 ? colour : INK, 0, 0, radius);
}

export function paintWarning(brush: Brush, colour: string): void {
  edged(brush, colour, INK, 0.18, 'M0-.82L.88 .72H-.88Z');
  line(brush, INK, 0.2, 'M0-.24V.16M0 .46V.47');
}

export function paintWisp(brush: Brush, colour: string): void {
  const pale = mix(colour, '#dfe8ff', 0.6);
  const shroud =
    'M0-.8C.46-.8 .6-.42 .6-.08C.6 .3 .5 .5 .62 .78Q.36 .8 .24 .56Q.12 .9-.1 .6Q-.3 .9-.58 .8C-.46 .5-.6 .3-.6-.08C-.6-.42-.46-.8 0-.8Z';
  const ink = radial(brush, 0, -0.25, 1.1, '#ffffff', faded(pale, 0.8), faded(pale, 0.1));
  edged(brush, ink, faded(pale, 0.6), 0.06, shroud);
  mirrored(brush, () => oval(brush, INK, 0.2, -0.2, 0.08, 0.13));
  oval(brush, INK, 0, 0.08, 0.07, 0.09);
}
