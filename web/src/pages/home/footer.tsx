import { language } from '../../i18n/index.ts';
import { LanguagePicker } from '../../i18n/picker.tsx';
import { urlOf } from '../router.ts';
import { footerPages } from '../served.ts';
import '../style/footer-links.css';

/** The pages about this server, and the choice of language. The server writes those pages, so it is told the language. */
export function Footer() {
  const { tag } = language.value;
  return (
    <footer class="footer-links">
      {footerPages().map(({ path, titles }) => (
        // untranslated: an address
        <a key={path} href={urlOf(`${path}?lang=${tag}`)} dir="auto" translate={false}>
          {titles[tag.replace(/-.*/, '')] ?? titles['']}
        </a>
      ))}
      <LanguagePicker compact />
    </footer>
  );
}
