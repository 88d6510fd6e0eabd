/** Each subject's samples. They take turns, so that a busy moment of the machine hits them alike. */
export async function inTurns(rounds, subjects, measure) {
  const samples = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries()) {
      samples[index].push(await measure(subject));
    }
  }
  return samples;
}

export async function timed(action) {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}

export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

export function mean(numbers) {
  return sum(numbers) / numbers.length;
}

export function median(numbers) {
  return numbers.toSorted((first, second) => first - second)[numbers.length >> 1];
}
