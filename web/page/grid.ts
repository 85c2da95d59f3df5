// A table of the library, read from its CSV and laid out in rows and columns, with colours.

interface Axis {
  name: string;
  low: bigint;
  count: number;
}

/** An axis's name, to a value on it. */
export type Point = Map<string, string>;

const NO_CELL = -1;
const ROW_OF_ONE_AXIS = 20;
// The colours of the library's own pictures.
const OUTCOMES = new Map([
  ["loss", 0x0b4f8a],
  ["draw", 0xb06a9b],
  ["win", 0xf2c14e],
]);
const CATEGORIES = [0x14213d, 0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7];
const RISING = [0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725];
const DIVERGING = [0x08306b, 0x4292c6, 0xcfcfcf, 0xf0a030, 0x7f2704];

function blend(stops: number[], fraction: number): number {
  const place = fraction * (stops.length - 1);
  const [from = 0, to = from] = stops.slice(Math.floor(place));
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - (place % 1)) + ((to >> shift) & 255) * (place % 1)) <<
    shift;
  return channel(0) | channel(8) | channel(16);
}

function colouring(labels: string[]): (label: string, index: number) => number {
  const numbers = labels.map(Number).filter(Number.isFinite);
  const low = numbers.reduce((a, b) => Math.min(a, b), Infinity);
  const high = numbers.reduce((a, b) => Math.max(a, b), -Infinity);
  const reach = Math.max(-low, high);
  return (label, index) => {
    const number = Number(label);
    if (OUTCOMES.has(label)) return OUTCOMES.get(label) ?? 0;
    if (labels.length <= CATEGORIES.length && !(low < 0)) return CATEGORIES[index] ?? 0;
    if (numbers.length < labels.length) return blend(RISING, index / labels.length);
    return low < 0
      ? blend(DIVERGING, (number / reach + 1) / 2)
      : blend(RISING, (number - low) / (high - low));
  };
}

export class Grid {
  readonly axes: Axis[];
  readonly rows: number;
  readonly columns: number;
  /** The values that occur, in order, with their colours. */
  readonly legend: Map<string, number>;
  readonly #labels: string[];
  readonly #cells: Int32Array;

  /** The first of two axes runs down. A single one wraps, as text does. */
  constructor(csv: string, axes: Axis[]) {
    const size = axes.reduce((product, { count }) => product * count, 1);
    this.axes = axes;
    this.columns =
      axes[1]?.count ??
      Math.min(size, Math.max(ROW_OF_ONE_AXIS, 10 * Math.round(Math.sqrt(size) / 10)));
    this.rows = Math.ceil(size / this.columns);
    this.#cells = new Int32Array(size).fill(NO_CELL);
    const numbering = new Map<string, number>();
    for (const line of csv.split(/\r?\n/).slice(1, -1)) {
      const fields = line.split(",");
      const label = fields.slice(axes.length).join(",").replaceAll('"', "");
      if (!numbering.has(label)) numbering.set(label, numbering.size);
      this.#cells[this.#place(fields)] = numbering.get(label) ?? NO_CELL;
    }
    this.#labels = [...numbering.keys()];
    const sorted = [...this.#labels].sort((a, b) => Number(a) - Number(b) || (a < b ? -1 : 1));
    const colour = colouring(sorted);
    this.legend = new Map(sorted.map((label, index) => [label, colour(label, index)]));
  }

  #place(values: (string | undefined)[]): number {
    return this.axes.reduce((place, { low, count }, i) => {
      const offset = /^-?\d+$/.test(values[i] ?? "") ? Number(BigInt(values[i] ?? 0) - low) : NaN;
      return offset >= 0 && offset < count ? place * count + offset : NaN;
    }, 0);
  }

  /** Cells count from 0, row by row. */
  cellAt(point: Point): number | undefined {
    const place = this.#place(this.axes.map(({ name }) => point.get(name)));
    return Number.isNaN(place) ? undefined : place;
  }

  pointOf(cell: number): Point {
    const offsets =
      this.axes.length > 1 ? [Math.floor(cell / this.columns), cell % this.columns] : [cell];
    return new Map(
      this.axes.map(({ name, low }, i) => [name, String(low + BigInt(offsets[i] ?? 0))]),
    );
  }

  /** Nothing, for a cell outside the domains. */
  label(cell: number): string | undefined {
    return this.#labels[this.#cells[cell] ?? NO_CELL];
  }

  rowName(row: number): string {
    return String((this.axes[0]?.low ?? 0n) + BigInt(this.axes[1] ? row : row * this.columns));
  }

  columnName(column: number): string {
    return this.axes[1] ? String(this.axes[1].low + BigInt(column)) : `+${column}`;
  }
}

export const css = (colour: number) => `#${colour.toString(16).padStart(6, "0")}`;
export const isLight = (colour: number) =>
  2 * (colour >> 16) + 7 * ((colour >> 8) & 255) + (colour & 255) > 1350;
