/** Gives each id as it is wanted, or with a number if it is taken. */
export function distinctIds(taken: Iterable<string> = []): (wanted: string) => string {
  const used = new Set(taken);
  return (wanted) => {
    let id = wanted;
    for (let number = 2; used.has(id); number++) {
      id = `${wanted}_${number}`;
    }
    used.add(id);
    return id;
  };
}
