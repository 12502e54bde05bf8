// Keeps the page's text live under the browser's own translation.
//
// The translator swaps each text node for a <font> element, and Preact goes on updating the node that was
// taken out, so the text would freeze. This puts those nodes back, emptied. When Preact changes or removes
// one, the stale translation is dropped and the nodes get their text again, for the browser to translate anew.

const isTranslation = (node: Node) => node.nodeName === 'FONT';

/** For each translated element, its emptied text nodes and what they said. */
const originals = new WeakMap<Node, Map<Text, string>>();

export function survivePageTranslation(root: HTMLElement): void {
  const observer = new MutationObserver((records) => {
    // The translator and Preact run in different tasks, so a batch of records is all of one or of the other.
    if (records.some(({ addedNodes }) => [...addedNodes].some(isTranslation))) keepOriginals(records);
    else dropStaleTranslations(records);
    observer.takeRecords();
  });
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
}

/** Undoes what the translator did to text nodes, last change first, and then empties them. */
function keepOriginals(records: MutationRecord[]): void {
  const taken = new Set<Text>();
  const before = new Map<Node, string | null>();
  for (const { target, removedNodes, nextSibling, oldValue } of [...records].reverse()) {
    // It joins neighbouring text nodes before it translates them.
    if (target instanceof Text) before.set(target, oldValue);
    for (const node of removedNodes) {
      if (!(node instanceof Text) || node.parentNode) continue;
      target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
      taken.add(node);
    }
  }
  for (const node of taken) {
    const parent = node.parentNode as Node;
    const texts = originals.get(parent) ?? new Map<Text, string>();
    originals.set(parent, texts);
    if (!texts.has(node)) texts.set(node, before.get(node) ?? node.data);
    node.data = '';
  }
}

function dropStaleTranslations(records: MutationRecord[]): void {
  const stale = new Set<Node>();
  for (const { target } of records) {
    const element = target instanceof Text ? target.parentNode : target;
    if (!element || !originals.has(element)) continue;
    stale.add(element);
    if (target instanceof Text) originals.get(element)?.delete(target);
  }
  for (const element of stale) {
    for (const translation of [...element.childNodes].filter(isTranslation)) translation.remove();
    for (const [node, text] of originals.get(element) ?? []) node.data = text;
    originals.delete(element);
  }
}
