/** SVG path data, for a 24 by 24 view box. */
const ICONS = {
  back: 'M14 5l-7 7 7 7',
  chat: 'M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-7l-4 4v-4H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z',
  check: 'M5 13l4.5 4.5L19 7',
  clock: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2',
  close: 'M6 6l12 12M18 6L6 18',
  crown: 'M5 18L3.5 7.5 9 11l3-6 3 6 5.5-3.5L19 18z',
  dice: 'M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  eye: 'M2.5 12Q12-1 21.5 12 12 25 2.5 12zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4',
  flag: 'M6 21V4h13l-3 4.5 3 4.5H6',
  fog: 'M5 7h14M3 12h12M19 12h2M7 17h13',
  help: 'M8 8.5a4 4 0 1 1 6 3.5c-1.3.7-2 1.4-2 3M12 19.5h.1',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
  link: 'M9.5 14.5l5-5M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1',
  lock: 'M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11',
  map: 'M3.5 6.5L9 4l6 2.5L20.5 4v13.5L15 20l-6-2.5L3.5 20zM9 4v13.5M15 6.5V20',
  menu: 'M4 7h16M4 12h16M4 17h16',
  moon: 'M11 4a8 8 0 1 0 9 10A7 7 0 0 1 11 4z',
  more: 'M5.5 12h.5M11.75 12h.5M18 12h.5',
  next: 'M10 5l7 7-7 7',
  pause: 'M8.5 5v14M15.5 5v14',
  pencil: 'M4 20l1-5L16 4l4 4L9 19zM14 6l4 4',
  people: 'M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M3 20a6 5.5 0 0 1 12 0M16 5.5a3 3 0 0 1 0 5.5M18 15q3 1.5 3 5',
  person: 'M12 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M5 20a7 5.5 0 0 1 14 0',
  phone: 'M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 17.5h2',
  play: 'M8 5v14l11-7z',
  rain: 'M8 4L6 10M14 4l-2 6M20 4l-2 6M9 14l-2 6M16 14l-2 6',
  screen: 'M3 5h18v11H3zM12 16v4M8 20h8',
  seat: 'M7 3v18M7 13h11v8M7 17h11',
  send: 'M12 19V5M6 11l6-6 6 6',
  share: 'M12 15V3M8 7l4-4 4 4M7 11H5v9h14v-9h-2',
  shuffle: 'M4 8h15M16 4l4 4-4 4M20 16H5M8 12l-4 4 4 4',
  shutEye: 'M3 9q9 10 18 0M12 14v4M7 12.5l-2 3.5M17 12.5l2 3.5',
  silent: 'M3 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5',
  sliders: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  sound: 'M3 10v4h3l5 4V6l-5 4zM15 9q2 3 0 6M18.5 6q4.5 6 0 12',
  storm: 'M14 3L6 13.5h6L10 21l8-10.5h-6z',
  trophy: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 3.5 5M17 6h3.5q0 5-3.5 5M12 15v5M8 20h8',
  wind: 'M3 9h10a2.5 2.5 0 1 0-2.4-3.2M3 13h15a3 3 0 1 1-2.8 4M4 17h6',
} as const;

export type IconName = keyof typeof ICONS;

/** These point along the line of text, and so are mirrored where it runs from right to left. */
const DIRECTED: readonly IconName[] = ['back', 'next', 'leave'];

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={DIRECTED.includes(name) ? 'icon directed' : 'icon'} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
