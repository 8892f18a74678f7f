import { render } from 'preact';
import { RequireSignIn } from './session/require-sign-in.js';
import { Shell } from './shell/shell.js';
import './styles/index.css';

render(
  <RequireSignIn>
    <Shell />
  </RequireSignIn>,
  document.getElementById('console') ?? document.body,
);
