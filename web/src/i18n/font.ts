import { computed } from '@preact/signals-core';
import { language } from './current.ts';

/** The page's font families in the current language, for a canvas. fonts.css chooses them by `<html lang>`. */
export const fontStack = computed(() => {
  language.value;
  return getComputedStyle(document.documentElement).getPropertyValue('--font').replace(/\s+/g, ' ');
});
