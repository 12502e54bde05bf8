import { render } from 'preact';
import './pages/style/base.css';

render(<h1>Glimwick</h1>, document.getElementById('app') as HTMLElement);
