const common = {
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '^.+\\.tsx?$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/cdk.out/', '<rootDir>/.releases/'],
  testEnvironment: '<rootDir>/test/support/environment.js',
  setupFiles: ['<rootDir>/test/support/offline.ts'],
};

const project = (displayName, folders, more = {}) => ({
  ...common,
  displayName,
  testMatch: folders.map((folder) => `<rootDir>/test/${folder}/**/*.test.ts`),
  ...more,
});

export default {
  testTimeout: 60_000,
  // Tests of a running stack often wait for it, so one worker more than the two cores of a small machine pays off.
  maxWorkers: 3,
  projects: [
    project('functions', ['lambdas'], { testPathIgnorePatterns: ['/njs/'] }),
    project('lib', ['lib/local', 'lib/tools', 'lib/clients/sdk', 'lib/clients/import', 'docs']),
    project('templates', ['lib/cdk']),
    project('blackbox', ['e2e/blackbox']),
    project('local', ['lib/clients/cli', 'e2e/local']),
    project('outages', ['e2e/outages']),
    // The black-box suite again, against a stack made from the synthesised cloud assembly alone.
    project('assembly', ['e2e/blackbox', 'e2e/assembly'], { globals: { SERVICE_UNDER_TEST: 'assembly' } }),
    // And with the functions run as in Lambda: several instances, each frozen between its requests.
    project('frozen', ['e2e/blackbox'], { globals: { LAMBDA_INSTANCES: 3 } }),
    project('njs', ['lambdas/edge/njs']),
    project('browser', ['lib/clients/console']),
    project('upgrade', ['upgrade']),
  ],
};
