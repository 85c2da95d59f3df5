// Where each bundled game opens. Integers that are not given here start at a small default.
import { components } from "./notation.ts";
import type { Bundled, Game } from "./protocol.ts";
import { blankWork, type Work } from "./work.ts";

const POSITIONS: Record<string, string> = {
  amazons: "rows=3 cols=3",
  "atcoder-abc255_g": "banned=[[2,1],[3,3]]",
  "atcoder-abc270_d": "a=1,4 n=10",
  "atcoder-abc303_g": "x=3,1,4,1,5 a=10 b=2 c=1 d=1",
  "atcoder-arc131_c": "a=9,14,11,3",
  "atcoder-arc137_c": "a=2,4,7",
  chomp: "rows=5,5,5",
  clobber: "rows=3 cols=4",
  "codeforces-1155B": "s=8380011223344",
  "codeforces-142D": "k=1 m=4 grid=G--R,-GR-",
  "codeforces-1431G": "a=3,4,1,5,2 k=2",
  "codeforces-1527B2": "s=10010",
  "codeforces-1770D": "a=1,2,2 b=1,3,3 c=1,2,3",
  "codeforces-1866I": "n=6 m=6 special=[[2,5],[4,3]]",
  "codeforces-346A": "a=5,6,7",
  "codeforces-457F": "kids=[[1,2],[],[]] value=-1,5,8",
  "codeforces-533C": "xp=2 yp=1 xv=2 yv=2",
  col: "rows=3 cols=3",
  "connect-four": "rows=4 cols=5",
  cram: "rows=4 columns=4",
  "cses-1099": "p=0,2,1,3",
  "cses-1729": "allowed=1,3,4 sticks=10",
  domineering: "rows=4 columns=4",
  "dots-and-boxes": "rows=2 cols=2",
  "erase-letters": "word=idea",
  "fibonacci-nim": "n=20",
  "hdu-1846": "m=3 n=10",
  "hdu-2516": "n=12 limit=11",
  hex: "rows=3 cols=3",
  kalah: "n=3 seeds=2",
  king: "x=5 y=4",
  "leetcode-1686": "alice=2,4,3 bob=1,6,7",
  "leetcode-2038": "s=AAAABBBA",
  "leetcode-2868": 'a=["ant","cat"] b=["bee","dog"]',
  "leetcode-3227": "s=zermelo",
  "leetcode-464": "top=6 target=13",
  "leetcode-913": "graph=[[2,5],[3],[0,4,5],[1,4,5],[2,3],[0,2,3]]",
  "misere-nim": "heap=3 +=4 +=5",
  mnk: "rows=3 cols=4 k=3",
  nim: "heap=3 +=4 +=5",
  nogo: "rows=3 cols=3",
  othello: "rows=4 cols=4",
  "poj-2311": "pieces=[[4,5]]",
  snort: "rows=3 cols=3",
  "stone-game-vi": "alice=2,4,3 bob=1,6,7",
  subtraction: "allowed=1,3,4 n=10",
  "uva-10404": "allowed=1,3,8 n=20",
  "walk-a-tree": "edges=[[1,2],[1,3],[3,4]]",
  wythoff: "x=7 y=9",
};

/** The key `+` stands for a further heap. */
export function exampleWork({ name, rules }: Bundled): Work {
  const work = blankWork(rules);
  for (const word of POSITIONS[name]?.split(" ") ?? []) {
    for (const [variable, value] of components(word)[0] ?? []) {
      if (variable === "+") work.more += ` + ${value}`;
      else work.position.set(variable, value);
    }
  }
  work.more = work.more.trim();
  return work;
}

/** Gives a value to each field that needs one, and ranges to the first integers of the state. */
export function fillBlanks(work: Work, { variables }: Game): void {
  for (const { name, isList, isText, hasDefault } of variables)
    if (!hasDefault && !isText && !work.position.has(name))
      work.position.set(name, isList ? "2,7,9,4,4" : "7");
  const hasRanges = variables.some(({ name }) => work.axes.has(name));
  for (const { name } of variables)
    if (!work.axes.has(name)) work.axes.set(name, work.position.get(name) ?? "");
  if (hasRanges) return;
  const integers = variables.filter(({ isList }) => !isList);
  const state = integers.filter(({ isParam }) => !isParam);
  const hasList = variables.some(({ isList, isParam }) => isList && !isParam);
  const free = state.filter(({ hasDefault }) => !hasDefault);
  const axes = (
    hasList ? integers.filter(({ isParam }) => isParam) : free.length ? free : state
  ).slice(0, 2);
  const listed = variables.find(({ isList }) => isList)?.name ?? "";
  const length = work.position.get(listed)?.split(",").length ?? 7;
  const range = hasList
    ? "2..3"
    : !free.length
      ? `0..${length}`
      : axes.length > 1
        ? "0..19"
        : "0..99";
  for (const { name } of axes) work.axes.set(name, range);
  // A screen is wider than it is tall.
  if (axes[0] && range === "0..19") work.axes.set(axes[0].name, "0..11");
}
