/** The browser reads the file some time after the click, and says nothing when it has. */
const KEPT_MS = 60_000;

/** Has the browser download what the page has made. It makes a safe file name of `name`. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
