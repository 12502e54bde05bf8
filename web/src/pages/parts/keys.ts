// Reading the page's own shortcuts from key events. The keys that steer are in controls/.

/** Whether Ctrl, Alt or Command is down, which makes a key the browser's. */
export function hasModifier({ ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  return ctrlKey || altKey || metaKey;
}

/** A key's letter, in lower case. On a keyboard with no Latin letters it is the one usually in that place. */
export function letterOf({ key, code }: KeyboardEvent): string {
  return (/^[a-z]$/i.test(key) ? key : (/^Key([A-Z])$/.exec(code)?.[1] ?? '')).toLowerCase();
}
