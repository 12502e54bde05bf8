/**
 * Plain http has no clipboard API. There it selects the text and tries `execCommand`; if that fails too,
 * the player can copy the selection.
 */
export async function copyText(element: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(element.textContent ?? '');
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return document.execCommand('copy');
  }
}
