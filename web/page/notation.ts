// Takes apart what the library writes: a position's text, and the drawing of its boards.

/** A variable's name, to its value as it is written. */
export type Component = Map<string, string>;

const STRING = String.raw`"(?:\\.|[^"\\])*"`;
const ITEM = new RegExp(String.raw`([^\s=]+)=((?:${STRING}|[^\s"])+)|(?<= )\+(?= )`, "g");

export function components(text: string): Component[] {
  const all: Component[] = [new Map()];
  for (const [, name, value] of text.matchAll(ITEM)) {
    if (name && value) all.at(-1)?.set(name, value);
    else all.push(new Map());
  }
  return all.filter((component) => component.size);
}

export const isInteger = (value: string) => /^-?\d+$/.test(value);

/** The integers of a flat list, or the characters of a text; else nothing. */
export function elements(value: string): string[] | undefined {
  if (/^\[[-\d,]*\]$/.test(value)) return value.match(/-?\d+/g) ?? [];
  return /^"[^"\\]*"$/.test(value) ? [...value.slice(1, -1)] : undefined;
}

export interface Board {
  name: string;
  rows: string[][];
}

/** Each board has perhaps a name, then a line of column numbers, then its numbered rows. */
export function boards(drawing: string[]): Board[] {
  const all: Board[] = [];
  let name = "";
  let ends: number[] = [];
  for (const line of drawing.join("").split("\n").filter(Boolean)) {
    const letters = [...line];
    if (!/^[ \d]/.test(line)) {
      name = line;
      ends = [];
    } else if (!ends.length) {
      ends = [...line.matchAll(/\d+/g)].map((number) => number.index + number[0].length);
      all.push({ name, rows: [] });
    } else {
      const margin = line.match(/^ *\d+/)?.[0].length;
      all.at(-1)?.rows.push(
        ends.map((end, i) =>
          letters
            .slice(ends[i - 1] ?? margin, end)
            .join("")
            .trim(),
        ),
      );
    }
  }
  return all;
}
