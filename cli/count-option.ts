import { InvalidArgumentError } from 'commander';

export function parseCount(written: string): number {
  if (!/^[1-9]\d{0,3}$/.test(written)) {
    throw new InvalidArgumentError('Give a whole number from 1 to 9999.');
  }
  return Number(written);
}
