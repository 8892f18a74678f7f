const common = {
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '^.+\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/cdk.out/', '<rootDir>/.releases/'],
  setupFiles: ['<rootDir>/test/support/offline.ts'],
};

const project = (displayName, patterns, more = {}) => ({
  ...common,
  displayName,
  testMatch: patterns.map((pattern) => `<rootDir>/test/${pattern}/**/*.test.ts`),
  ...more,
});

export default {
  testTimeout: 60_000,
  // Many tests spend their time waiting for caches to lapse, so more workers than cores pays off.
  maxWorkers: 3,
  projects: [
    project('unit', ['lambdas', 'lib', 'infra']),
    project('local', ['e2e']),
    // The black-box suite again, against a stack made from the synthesised cloud assembly alone.
    project('assembly', ['e2e/blackbox', 'assembly'], { globals: { SERVICE_UNDER_TEST: 'assembly' } }),
    project('browser', ['browser']),
    project('upgrade', ['upgrade']),
  ],
};
