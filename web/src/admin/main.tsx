import './valid-language.ts';
import { render } from 'preact';
import '../pages/style/base.css';
import '../pages/style/parts.css';
import './admin.css';
import { reducedMotion } from '../render/preferences.ts';
import { App } from './app.tsx';
import { findSession } from './session.ts';

reducedMotion.subscribe((calm) => document.documentElement.classList.toggle('calm', calm));
findSession();
render(<App />, document.getElementById('admin') as HTMLElement);
