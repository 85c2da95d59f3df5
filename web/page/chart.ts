// A table as the page shows it: the map, its legend, and what is known of the cell pointed at.
import { type Child, fill, make } from "./dom.ts";
import { wordsOf } from "./fields.ts";
import { css, Grid, type Point } from "./grid.ts";
import { TableMap } from "./map.ts";
import { components } from "./notation.ts";
import { type Look, VALUES, type ValueName } from "./protocol.ts";
import { type Session, unprovedNote } from "./session.ts";
import { Failure } from "./solver.ts";
import type { Fields } from "./work.ts";

const MOST_CELLS = 1 << 20;
const MOST_TARGETS = 3000;
const MOVES_NAMED = 5;
const MOST_SWATCHES = 9;

export const VALUE_NAMES: Record<ValueName, string> = {
  outcome: "Win or loss",
  grundy: "Grundy value",
  margin: "Margin",
  score: "Score",
  remoteness: "Remoteness",
  canonical: "Canonical form",
  class: "Outcome class",
  temperature: "Temperature",
  genus: "Genus",
};

function legendOf({ legend, axes }: Grid): HTMLElement {
  const entries = [...legend];
  const step = Math.max(1, (entries.length - 1) / (MOST_SWATCHES - 1));
  const shown = entries.filter((_, i) => Math.round(Math.round(i / step) * step) === i);
  const swatches = shown.map(([label, colour]) => {
    const swatch = make("i");
    swatch.style.background = css(colour);
    return make("span", {}, swatch, label);
  });
  const layout = axes[1]
    ? `${axes[0]?.name} down, ${axes[1].name} across`
    : `${axes[0]?.name}, row by row`;
  return make(
    "p",
    "legend",
    ...swatches,
    make("span", "note", `for the player to move; ${layout}`),
  );
}

/** The cells of the positions, or of their parts, that differ from this one only along the axes. */
function targetsOf(grid: Grid, point: Point, look: Look): number[] {
  const own = [...(components(look.text)[0] ?? [])].filter(([name]) => !point.has(name));
  return look.steps
    .flatMap(({ text }) => components(text))
    .filter((part) => own.every(([name, value]) => part.get(name) === value))
    .flatMap((part) => grid.cellAt(new Map([...point, ...part])) ?? []);
}

function describeMoves({ steps, hasMoreSteps }: Look): Child[] {
  const named = steps
    .slice(0, MOVES_NAMED)
    .map(({ move, text }) => make("span", {}, make("b", {}, move), ` → ${text || "nothing"}`));
  const rest = steps.length - named.length;
  return [
    ...named,
    !steps.length && "No move.",
    rest > 0 && `and ${hasMoreSteps ? "over " : ""}${rest} more`,
  ];
}

function chartOf(session: Session, fields: Fields, grid: Grid, marked?: Point): HTMLElement {
  const cell = marked && grid.cellAt(marked);
  const map = new TableMap(grid, cell);
  const heading = make("strong", {}, "Point at a cell");
  const moves = make("div", "leads", "to see where its moves lead. A click solves it.");
  const fieldsAt = (at: number) => new Map([...fields, ...grid.pointOf(at)]);
  let wanted: number | undefined;
  let isLooking = false;
  // One question at a time, so that a quick sweep of the pointer leaves no queue.
  const lookAround = async () => {
    isLooking = true;
    for (let at = wanted; at !== undefined; at = at === wanted ? undefined : wanted) {
      const words = wordsOf(session.game.variables, fieldsAt(at));
      const look = await session
        .glance("look", { words, mostSteps: MOST_TARGETS })
        .catch((error: Error) => error);
      if (at !== wanted) continue;
      fill(moves, ...(look instanceof Error ? [look.message] : describeMoves(look)));
      if (!(look instanceof Error)) map.showTargets(at, targetsOf(grid, grid.pointOf(at), look));
    }
    isLooking = false;
  };
  map.onPoint = (at) => {
    const place = [...grid.pointOf(at)].map(([name, value]) => `${name}=${value}`).join(" ");
    fill(heading, `${place}: ${grid.label(at) ?? "no position"}`);
    fill(moves);
    wanted = at;
    if (!isLooking) lookAround();
  };
  map.onChoose = (at) => {
    session.change({ position: fieldsAt(at), more: "", moves: "" });
    session.show("solve");
  };
  const readout = make("div", { class: "readout", "aria-live": "polite" }, heading, moves);
  return make(
    "div",
    { class: "chart", "data-marked": cell === undefined ? false : String(cell) },
    legendOf(grid),
    map.element,
    readout,
  );
}

export async function drawChart(
  session: Session,
  fields: Fields,
  value: ValueName,
  marked?: Point,
): Promise<Child[]> {
  const words = wordsOf(session.game.variables, fields);
  const { axes, output, isUnproved } = await session.ask("map", {
    words,
    value: VALUES.indexOf(value),
    mostCells: MOST_CELLS,
  });
  if (axes.length < 1 || axes.length > 2)
    throw new Failure("A map has one axis or two. With more, download the CSV.");
  if (!output.length)
    throw new Failure(
      `A map holds ${MOST_CELLS} cells at most. Narrow the ranges, or download the table.`,
    );
  const grid = new Grid(
    new TextDecoder().decode(output),
    axes.map((axis) => ({ ...axis, low: BigInt(axis.low) })),
  );
  return [isUnproved && unprovedNote(), chartOf(session, fields, grid, marked)];
}
