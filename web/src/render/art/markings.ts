// The markings on a lantern's paper, which tell players apart without colour. They leave the face clear.

const spots = (...places: [number, number][]) =>
  places.map(([x, y]) => `M${x - 0.1} ${y}a.1 .1 0 1 0 .2 0a.1 .1 0 1 0-.2 0Z`).join('');

/** SVG path data in the lantern's box: none, flanks, hem, spots, half, bands and checks. */
export const MARKINGS = [
  '',
  'M-.7-.6H-.1Q-.5 0-.1 .6H-.7ZM.7-.6H.1Q.5 0 .1 .6H.7ZM-.07-.6H.07V-.2L0-.1L-.07-.2Z',
  'M-.7 .7V.3L-.45 .1L-.3 .36L-.15 .24L0 .4L.15 .24L.3 .36L.45 .1L.7 .3V.7Z',
  spots([-0.2, -0.3], [0.2, -0.3], [-0.45, -0.02], [0.45, -0.02], [-0.27, 0.32], [0.27, 0.32], [0, 0.44]),
  'M0-.6H.7V.6H0Z',
  'M-.7-.36Q0-.26 .7-.36V-.22Q0-.12-.7-.22ZM-.7 .22Q0 .32 .7 .22V.36Q0 .46-.7 .36Z',
  'M-.7-.6H0V.02H-.7ZM0 .02H.7V.6H0Z',
] as const;
