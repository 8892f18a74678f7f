import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** Forbids relative imports that match `regex` in `files`. See docs/architecture.md for the folder rules. */
const forbid = (files, regex, message, allowTypeImports = false) => ({
  files,
  rules: {
    '@typescript-eslint/no-restricted-imports': ['error', { patterns: [{ regex, message, allowTypeImports }] }],
  },
});

/** The folders of lambdas/core, in an order that leaves no room for a cycle. */
const CONCEPTS = ['platform', 'pages', 'codes', 'access', 'clicks', 'links', 'abuse', 'erasure', 'composition'];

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
    },
  },
  {
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }], eqeqeq: ['error', 'smart'] },
  },
  forbid(['lambdas/contract/**'], '^(?!\\./)', 'The contract imports nothing.'),
  CONCEPTS.map((concept, index) =>
    forbid(
      [`lambdas/core/${concept}/**`],
      `^\\.\\./(?!(${['\\.\\./contract', ...CONCEPTS.slice(0, index)].join('|')})/)`,
      'A concept imports only the contract and the concepts before it.',
    ),
  ),
  forbid(
    ['lambdas/{api,redirect,aggregate,purge,rescan}/*'],
    '^\\.\\./(?!core/|contract/)',
    'A handler imports core and the contract.',
  ),
  forbid(['lambdas/api/*/**'], '^\\.\\./\\.\\./(?!core/|contract/)', 'A handler imports core and the contract.'),
  forbid(
    ['lib/{settings,stacks,constructs,local,capacity}/**'],
    '/lambdas/(?!contract/)',
    'Of the functions, only the contract is shared.',
  ),
  forbid(
    ['lib/{cli,console,smoke}/**'],
    '/lambdas/(?!contract/)',
    'Clients use the HTTP API and import only its types.',
    true,
  ),
  forbid(['bin/**'], '^\\.\\./(?!lib/)', 'An entry point imports only lib.'),
);
