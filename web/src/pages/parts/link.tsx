import type { ComponentChildren } from 'preact';
import { navigate, urlOf } from '../router.ts';

/** A link to another of the game's pages, which opens without a reload. */
export function Link(props: { to: string; class?: string; children: ComponentChildren }) {
  const open = (event: MouseEvent) => {
    if (event.button !== 0 || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(props.to);
  };
  return (
    <a href={urlOf(props.to)} class={props.class} onClick={open}>
      {props.children}
    </a>
  );
}

/** A link that opens in a tab of its own, so that this one keeps its seat. */
export function NewTabLink(props: { to: string; class?: string; children: ComponentChildren }) {
  return (
    <a href={urlOf(props.to)} class={props.class} target="_blank" rel="noopener">
      {props.children}
    </a>
  );
}
