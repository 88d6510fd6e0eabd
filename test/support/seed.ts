import fc from 'fast-check';

// A change should never fail on a case that it has nothing to do with. `SEED=7 npm test` explores.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
