/** Comparing slices is far quicker than comparing characters. */
const STRIDES = [4096, 64, 1];

/** How much two texts share at their start and, in what is left, at their end. */
export function commonEnds(a: string, b: string): { head: number; tail: number } {
  const shorter = Math.min(a.length, b.length);
  const head = sharedLength(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const tail = sharedLength(
    shorter - head,
    (from, to) =>
      a.slice(a.length - to, a.length - from) === b.slice(b.length - to, b.length - from),
  );
  return { head, tail };
}

function sharedLength(most: number, isShared: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of STRIDES) {
    while (length + stride <= most && isShared(length, length + stride)) length += stride;
  }
  return length;
}
