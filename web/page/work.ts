// What the user has typed. It is kept in the browser, and in a link's fragment.

const BLANK = {
  rules: "",
  view: "table",
  misere: "",
  /** Further words of the position, such as a sum. */
  more: "",
  /** Played from the position, one to a line. */
  moves: "",
  extra: "",
  value: "",
  formula: "",
  gives: "",
  starts: "",
  input: "",
};

/** A variable's name, to what is in its field. */
export type Fields = Map<string, string>;

export type Work = typeof BLANK & { position: Fields; axes: Fields; params: Fields };

const FIELD_SETS = ["position", "axes", "params"] as const;
const KEYS = Object.keys(BLANK) as (keyof typeof BLANK)[];

export function blankWork(rules: string): Work {
  return { ...BLANK, rules, position: new Map(), axes: new Map(), params: new Map() };
}

export function encode(work: Work): string {
  const query = new URLSearchParams();
  for (const key of KEYS) if (work[key] || key === "rules") query.set(key, work[key]);
  for (const set of FIELD_SETS)
    for (const [name, text] of work[set]) if (text) query.set(`${set}.${name}`, text);
  return query.toString();
}

export function decode(text: string): Work | undefined {
  const query = new URLSearchParams(text);
  if (!query.has("rules")) return undefined;
  const work = blankWork("");
  for (const key of KEYS) work[key] = query.get(key) ?? work[key];
  for (const [key, value] of query)
    for (const set of FIELD_SETS)
      if (key.startsWith(`${set}.`)) work[set].set(key.slice(set.length + 1), value);
  return work;
}

/** The contest input is left out, since it may be long. */
export function linkTo(work: Work): string {
  return `${location.href.split("#")[0]}#${encode({ ...work, input: "" })}`;
}

/** `current` is what is open, and `own` the last rules that the user edited. */
export type Slot = "current" | "own";
const LONGEST_KEPT_INPUT = 100_000;

// Storage can be full or forbidden, and the page works without it.
export function save(slot: Slot, work: Work): boolean {
  const input = work.input.length > LONGEST_KEPT_INPUT ? "" : work.input;
  try {
    localStorage.setItem(`zermelo.${slot}`, encode({ ...work, input }));
    return true;
  } catch {
    return false;
  }
}

export function restore(slot: Slot): Work | undefined {
  try {
    return decode(localStorage.getItem(`zermelo.${slot}`) ?? "");
  } catch {
    return undefined;
  }
}
