// Draws a position so that its moves can be clicked. It knows no game: a spot on the drawing stands
// for the moves whose results, as the library gives them, differ there.
import { button, type Child, fill, form, labelled, make, textInput } from "./dom.ts";
import { boards, type Component, components, elements, isInteger } from "./notation.ts";
import type { Look, Step } from "./protocol.ts";

const TALLEST_HEAP = 40;
const MOST_HEAPS = 40;
const SHORTEST_SIDE = 6;
const LONGEST_SIDE = 24;
const MOVES_LISTED = 40;

/** Makes something to click, for the moves that pass a test. */
type Spot = (
  label: string,
  classes: string,
  text: string,
  test: (step: Step, i: number) => boolean,
) => HTMLElement;

interface Scene {
  spot: Spot;
  look: Look;
  parts: Component[];
  /** For each move, the components after it. */
  results: Component[][];
}

function gridOf(columns: number, caption: string, cells: HTMLElement[]): HTMLElement {
  const grid = make("div", "board", ...cells);
  grid.style.setProperty("--columns", String(columns));
  return make("figure", {}, grid, caption && make("figcaption", {}, caption));
}

/** Marks take colours by their letters, so that the sides are told apart. */
const markClass = (mark: string) =>
  /^[.0 -]?$/.test(mark)
    ? "empty"
    : /^[xtbGA]$/i.test(mark)
      ? "first"
      : /^[ofr]$/i.test(mark)
        ? "second"
        : "filled";

function drawBoards({ spot, look }: Scene): HTMLElement[] {
  const after = look.steps.map(({ drawing }) => boards(drawing));
  return boards(look.drawing).map(({ name, rows }, b) =>
    gridOf(
      rows[0]?.length ?? 1,
      name,
      rows.flatMap((row, r) =>
        row.map((mark, c) =>
          spot(
            `${name} row ${r} column ${c}: ${mark}`.trim(),
            `cell ${markClass(mark)}`,
            mark === "." ? "" : mark,
            (_, i) => after[i]?.[b]?.rows[r]?.[c] !== mark,
          ),
        ),
      ),
    ),
  );
}

/** Two small integers are the coordinates of a token on a board. */
function drawToken({ spot, parts, results }: Scene): HTMLElement[] {
  const [across, up, third] = parts[0]?.keys() ?? [];
  if (parts.length > 1 || third || !across || !up) return [];
  const places = [parts, ...results].map(([part]) => [
    Number(part?.get(across)),
    Number(part?.get(up)),
  ]);
  if (!places.flat().every((number) => number >= 0 && number < LONGEST_SIDE)) return [];
  const side = Math.max(SHORTEST_SIDE, ...places.flat().map((number) => number + 1));
  const cells = Array.from({ length: side * side }, (_, cell) => {
    const [x, y] = [cell % side, side - 1 - Math.floor(cell / side)];
    const isAt = (place?: number[]) => place?.[0] === x && place[1] === y;
    const [classes, mark] = isAt(places[0]) ? ["cell first", "●"] : ["cell empty", ""];
    return spot(`${across}=${x} ${up}=${y}`, classes, mark, (_, i) => isAt(places[i + 1]));
  });
  return [gridOf(side, `${across} across and ${up} up, from 0`, cells)];
}

/** A click on a stone takes it and those above. `leaves` tells whether a move leaves that many. */
function drawHeap(
  spot: Spot,
  name: string,
  size: string,
  leaves: (i: number, count: number) => boolean,
): HTMLElement {
  const count = Number(size) <= TALLEST_HEAP ? Math.max(0, Number(size)) : 0;
  const stones = Array.from({ length: count }, (_, k) =>
    spot(`${name}: leave ${k}`, "stone", "", (_, i) => leaves(i, k)),
  );
  return make(
    "figure",
    "heap",
    make("div", {}, ...stones),
    make("figcaption", {}, name, make("b", {}, size)),
  );
}

/** Whether the item was changed, or can be the first of those that were removed. */
function changedAt(before: string[], after: string[], place: number): boolean {
  if (before.length === after.length) return before[place] !== after[place];
  const tail = before.length - after.length + place;
  return (
    before.slice(0, place).every((item, i) => item === after[i]) &&
    (tail <= place || before.slice(tail).every((item, i) => item === after[place + i]))
  );
}

function drawList(
  { spot, results }: Scene,
  name: string,
  value: string,
  part: number,
): HTMLElement[] {
  const items = elements(value) ?? [];
  const after = results.map((result) => elements(result[part]?.get(name) ?? "") ?? []);
  const shrinks = (list: string[]) =>
    list.length === items.length && list.every((item, k) => Number(item) <= Number(items[k]));
  if (items.length > MOST_HEAPS) return [];
  if (value.startsWith("[") && items.some((item) => Number(item) > 1) && after.every(shrinks))
    return items.map((size, k) =>
      drawHeap(spot, `${name}[${k}]`, size, (i, count) => after[i]?.[k] === `${count}`),
    );
  const cells = items.map((item, k) =>
    spot(
      `${name}[${k}]: ${item}`,
      `cell ${value.startsWith("[") ? "number" : markClass(item)}`,
      item === "." ? "" : item,
      (_, i) => changedAt(items, after[i] ?? [], k),
    ),
  );
  return items.length ? [gridOf(items.length, name, cells)] : [];
}

function drawVariables(scene: Scene): HTMLElement[] {
  const { spot, parts, results } = scene;
  return parts.slice(0, MOST_HEAPS).flatMap((part, p) =>
    [...part].flatMap(([name, value]) => {
      if (!isInteger(value)) return drawList(scene, name, value, p);
      // In a sum, a move's name starts with its component's number. One that splits leaves its first part here.
      const isHere = (i: number) =>
        parts.length === 1 || !!scene.look.steps[i]?.move.startsWith(`${p + 1}:`);
      const left = (i: number) =>
        (results[i]?.length ?? 0) < parts.length ? "0" : results[i]?.[p]?.get(name);
      return drawHeap(
        spot,
        parts.length > 1 ? `${name} ${p + 1}` : name,
        value,
        (i, count) => isHere(i) && left(i) === `${count}`,
      );
    }),
  );
}

/** A list among the params is a row of piles, if the state's integers can be places in it. */
function drawPiles({ spot, look, parts, results }: Scene): HTMLElement[] {
  const lists = [...(components(look.params.join(""))[0] ?? [])].filter(([, value]) =>
    value.startsWith("["),
  );
  const [[name = "", list = ""] = []] = lists;
  const piles = elements(list) ?? [];
  const state = [...(parts[0] ?? [])];
  const [[front = "", start = ""] = [], [back = "", end = ""] = []] = state;
  const valuesOf = (variable: string) => results.map(([part]) => Number(part?.get(variable)));
  const [starts, ends] = [valuesOf(front), valuesOf(back)];
  const advances = starts.length
    ? starts.every((place) => place >= Number(start) && place <= piles.length)
    : start === end || Number(start) === piles.length;
  if (
    lists.length > 1 ||
    parts.length > 1 ||
    !piles.length ||
    piles.length > MOST_HEAPS ||
    !advances ||
    !(Number(start) <= piles.length)
  )
    return [];
  const hasBack = ends.some((place) => place < Number(end));
  return piles.map((size, k) => {
    const isGone = k < Number(start) || (hasBack && k >= Number(end));
    const pile = spot(
      `${name}[${k}]: ${size}`,
      `pile ${isGone ? "gone" : ""}`,
      "",
      (_, i) => !isGone && (starts[i] === k + 1 || (hasBack && ends[i] === k)),
    );
    const count = Number(size) <= TALLEST_HEAP ? Math.max(0, Number(size)) : 0;
    pile.append(
      make("div", {}, ...Array.from({ length: count }, () => make("i", "stone"))),
      make("b", {}, size),
    );
    return pile;
  });
}

/** Clicks narrow the moves down, and the last one left is played. */
export function drawPieces(look: Look, play: (move: string) => void): HTMLElement {
  const spots = new Map<HTMLButtonElement, Step[]>();
  const list = make("div", "moves");
  let candidates = look.steps;
  const offer = (steps: Step[]) => {
    candidates = steps;
    const isNarrowed = steps !== look.steps;
    for (const [element, own] of spots) {
      element.classList.toggle(
        "open",
        own.some((step) => steps.includes(step)),
      );
      if (!isNarrowed) element.classList.remove("chosen");
    }
    fill(
      list,
      ...steps.slice(0, MOVES_LISTED).map(({ move }) => button(move, () => play(move), "move")),
      (steps.length > MOVES_LISTED || look.hasMoreSteps) && "…",
      isNarrowed && button("Cancel", () => offer(look.steps), "quiet"),
    );
  };
  const spot: Spot = (label, classes, text, test) => {
    const own = look.steps.filter(test);
    const element = button(
      text,
      () => {
        const common = own.filter((step) => candidates.includes(step));
        const [only, other] = common.length ? common : own;
        if (only && !other && !look.hasMoreSteps) return play(only.move);
        if (!common.length) offer(look.steps);
        element.classList.add("chosen");
        offer(common.length ? common : own);
      },
      classes,
    );
    element.ariaLabel = label;
    element.disabled = !own.length;
    spots.set(element, own);
    return element;
  };
  const scene = {
    spot,
    look,
    parts: components(look.text),
    results: look.steps.map(({ text }) => components(text)),
  };
  let figures: Child[] = [];
  for (const draw of [drawBoards, drawPiles, drawToken, drawVariables])
    if (!figures.length) figures = draw(scene);
  offer(look.steps);
  const typed = textInput("input", "", look.steps[0]?.move ?? "");
  typed.required = true;
  return make(
    "div",
    "pieces",
    make("div", "figures", ...figures),
    make("p", "position", look.text || "Nothing is left."),
    list,
    (look.hasMoreSteps || look.steps.length > MOVES_LISTED) &&
      form("Play it", () => play(typed.value.trim()), labelled("Any move", typed, "named wide")),
  );
}
