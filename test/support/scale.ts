/** The size of a sample or a race: a small one in `npm test`, and the whole one in `npm run test:full`. */
export const scale = (quick, full) => (process.env.FULL_TESTS ? full : quick);
