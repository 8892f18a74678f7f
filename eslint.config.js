import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const restrictImports = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

/** Forbids imports that match `regex` in `files`. docs/development.md has the folder rules. */
const forbid = (files, regex, message) => restrictImports(files, { regex, message });

/** Each folder of lib, with the others that it may import. */
const LIB_FOLDERS = {
  build: [],
  settings: [],
  constructs: ['settings'],
  stacks: ['settings', 'constructs'],
  local: ['settings'],
  client: [],
  import: ['client'],
  export: ['client', 'import'],
  console: ['client', 'import', 'export'],
  terminal: ['client', 'local'],
  capacity: ['terminal'],
  smoke: ['client', 'terminal'],
  cli: ['client', 'import', 'export', 'terminal', 'local'],
};

function restrictLibFolder(folder, others) {
  const forbidden = Object.keys(LIB_FOLDERS).filter((name) => name !== folder && !others.includes(name));
  return restrictImports(
    [`lib/${folder}/**`],
    { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: `lib/${folder} may not import this folder.` },
    { regex: '/lambdas/(?!contract/|api/types\\.js)', message: "Only the contract and the API's types are shared." },
  );
}

/** The folders of lambdas/core, in an order that leaves no room for a cycle. */
const CONCEPTS = [
  'platform',
  'codes',
  'pages',
  'access',
  'sign-on',
  'clicks',
  'links',
  'abuse',
  'erasure',
  'webhooks',
  'leaving',
  'composition',
];

export default defineConfig(
  { ignores: ['dist', 'cdk.out', 'coverage', '.shortlink', '.releases'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{bin,lib,lambdas}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector: "BinaryExpression > MemberExpression[property.name='role'][object.name=/^(caller|actor|me|key)$/]",
          message: 'Ask can() in lambdas/contract/permissions.ts.',
        },
      ],
    },
  },
  {
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }], eqeqeq: ['error', 'smart'] },
  },
  // Tests are not type-checked, so only this rule finds a missing import before the test runs.
  { files: ['test/**'], languageOptions: { globals: globals.nodeBuiltin }, rules: { 'no-undef': 'error' } },
  { files: ['test/lib/clients/console/**'], languageOptions: { globals: globals.browser } },
  forbid(['lambdas/contract/**'], '^(?!\\./)', 'The contract imports nothing.'),
  CONCEPTS.map((concept, index) =>
    forbid(
      [`lambdas/core/${concept}/**`],
      `^\\.\\./(?!(${['\\.\\./contract', ...CONCEPTS.slice(0, index)].join('|')})/)`,
      'A concept imports only the contract and the concepts before it.',
    ),
  ),
  forbid(
    ['lambdas/{api,redirect,aggregate,purge,rescan,deliver}/*'],
    '^\\.\\./(?!core/|contract/)',
    'A handler imports core and the contract.',
  ),
  forbid(['lambdas/edge/*'], '^(?!cloudfront$|\\.\\./contract/)', 'The edge function imports only the contract.'),
  forbid(['lambdas/api/*/**'], '^\\.\\./\\.\\./(?!core/|contract/)', 'A handler imports core and the contract.'),
  Object.entries(LIB_FOLDERS).map(([folder, others]) => restrictLibFolder(folder, others)),
  forbid(['bin/**'], '^\\.\\./(?!lib/)', 'An entry point imports only lib.'),
);
