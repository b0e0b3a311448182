/** The texts that `make` gives for 0, 1, 2 and so on, as one. */
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
