// uPlot gives `navigator.language` to Intl as it loads, and throws if that is no language tag, which leaves the
// panel blank. WebKitGTK reports "C" on a system with no locale. Import this before anything that imports uPlot.

try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, 'language', { value: 'en' });
}
