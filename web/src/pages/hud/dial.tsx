import type { ComponentChildren } from 'preact';

/** The face of an ability's button: a ring that fills as it gets ready, its name, and a note. */
export function Dial({
  ready,
  name,
  children,
}: {
  ready: number;
  name: string;
  children: ComponentChildren;
}) {
  return (
    <>
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="19" />
        <circle cx="20" cy="20" r="19" pathLength="1" stroke-dasharray={`${ready} ${1 - ready}`} />
      </svg>
      <b style={{ '--letters': name.length }}>{name}</b>
      <small>{children}</small>
    </>
  );
}
