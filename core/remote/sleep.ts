import { untilAborted } from '../runtime/interruption';

export async function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  try {
    await untilAborted(signal, () => elapsed);
  } finally {
    clearTimeout(timer);
  }
}
