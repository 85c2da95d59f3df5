// Draws a grid as a map that pans and zooms, by pointer, touch or keyboard.
import { button, make } from "./dom.ts";
import { css, type Grid, isLight } from "./grid.ts";

const TOP = 22;
const LARGEST_CELL = 72;
const SMALLEST_LETTERED = 17;
const DRAG_PIXELS = 5;
const LETTERS = new Map([
  ["loss", "P"],
  ["win", "N"],
  ["draw", "D"],
]);
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

export class TableMap {
  onPoint: (cell: number) => void = () => {};
  onChoose: (cell: number) => void = () => {};
  readonly element: HTMLElement;

  readonly #grid: Grid;
  readonly #canvas = make("canvas", {
    tabindex: "0",
    role: "application",
    "aria-label": "Map of the table. Arrows move, plus and minus zoom, and Enter solves.",
  });
  readonly #pointers = new Map<number, PointerEvent>();
  readonly #left: number;
  /** The pixels of a cell, and where the first one's corner lies. */
  #size = 1;
  #x = 0;
  #y = 0;
  #dragged = 0;
  #width = 0;
  #pointed: number | undefined;
  #targets: number[] = [];
  readonly #marked: number | undefined;

  constructor(grid: Grid, marked?: number) {
    this.#grid = grid;
    this.#marked = marked;
    this.#left = 14 + 7 * Math.max(2, grid.rowName(grid.rows - 1).length, grid.rowName(0).length);
    const zoom = (factor: number) =>
      this.#zoom(factor, this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2);
    const tools = make(
      "div",
      "tools",
      button("−", () => zoom(1 / 1.5)),
      button("+", () => zoom(1.5)),
      button("Fit", () => this.#fit()),
    );
    tools.children[0]?.setAttribute("aria-label", "Zoom out");
    tools.children[1]?.setAttribute("aria-label", "Zoom in");
    this.element = make("div", "map", this.#canvas, tools);
    this.#canvas.style.aspectRatio = String(
      Math.min(Math.max(grid.columns / (grid.rows + 1), 1), 2.6),
    );
    // A phone's address bar changes the height as it comes and goes, which must not undo a zoom.
    new ResizeObserver(() =>
      this.#canvas.clientWidth === this.#width ? this.#draw() : this.#fit(),
    ).observe(this.#canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.#draw();
    this.#listen();
  }

  /** Shows where the moves of a cell lead, if it is still the one that is pointed at. */
  showTargets(cell: number, targets: number[]): void {
    if (cell !== this.#pointed) return;
    this.#targets = targets;
    this.#draw();
  }

  #listen(): void {
    const canvas = this.#canvas;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#dragged = this.#pointers.size ? Infinity : 0;
      this.#pointers.set(event.pointerId, event);
    };
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      const cell = this.#cellUnder(event);
      if (
        !this.#pointers.delete(event.pointerId) ||
        this.#dragged > DRAG_PIXELS ||
        cell === undefined
      )
        return;
      // A finger cannot hover, so its first tap only points.
      if (event.pointerType === "touch" && cell !== this.#pointed) this.#point(cell);
      else this.onChoose(cell);
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(
        Math.exp(-Math.max(-200, Math.min(200, event.deltaY)) / 400),
        event.offsetX,
        event.offsetY,
      );
    };
    canvas.onkeydown = (event) =>
      this.#press(event.key) && !event.ctrlKey && event.preventDefault();
  }

  #move(event: PointerEvent): void {
    const last = this.#pointers.get(event.pointerId);
    if (!last) {
      this.#point(this.#cellUnder(event));
      return;
    }
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    const gap = (from: PointerEvent, to: PointerEvent) =>
      Math.hypot(from.clientX - to.clientX, from.clientY - to.clientY);
    this.#dragged += gap(last, event);
    if (other) {
      const box = this.#canvas.getBoundingClientRect();
      this.#zoom(
        gap(event, other) / gap(last, other) || 1,
        other.clientX - box.x,
        other.clientY - box.y,
      );
    } else if (this.#dragged > DRAG_PIXELS) {
      this.#x += event.clientX - last.clientX;
      this.#y += event.clientY - last.clientY;
      this.#draw();
    }
  }

  #press(key: string): boolean {
    const { rows, columns } = this.#grid;
    const cell = this.#pointed ?? this.#marked ?? 0;
    const [down, across] = ARROWS[key] ?? [];
    if (key === "Enter" || key === " ") this.onChoose(cell);
    else if (key === "+" || key === "=" || key === "-")
      this.#zoom(key === "-" ? 1 / 1.5 : 1.5, ...this.#centre(cell));
    else if (down === undefined || across === undefined) return false;
    else {
      const row = Math.min(Math.max(Math.floor(cell / columns) + down, 0), rows - 1);
      const next = row * columns + Math.min(Math.max((cell % columns) + across, 0), columns - 1);
      const [x, y] = this.#centre(next);
      const half = this.#size / 2;
      this.#x +=
        Math.max(0, this.#left + half - x) - Math.max(0, x + half - this.#canvas.clientWidth);
      this.#y += Math.max(0, TOP + half - y) - Math.max(0, y + half - this.#canvas.clientHeight);
      this.#point(next);
    }
    return true;
  }

  #cellUnder({ offsetX, offsetY }: PointerEvent): number | undefined {
    const column = Math.floor((offsetX - this.#x) / this.#size);
    const row = Math.floor((offsetY - this.#y) / this.#size);
    const cell = row * this.#grid.columns + column;
    const isInside =
      offsetX >= this.#left && offsetY >= TOP && column >= 0 && column < this.#grid.columns;
    return isInside && this.#grid.label(cell) !== undefined ? cell : undefined;
  }

  #centre(cell: number): [number, number] {
    const { columns } = this.#grid;
    return [
      this.#x + ((cell % columns) + 0.5) * this.#size,
      this.#y + (Math.floor(cell / columns) + 0.5) * this.#size,
    ];
  }

  #point(cell: number | undefined): void {
    if (cell === undefined || cell === this.#pointed) return;
    this.#pointed = cell;
    this.#targets = [];
    this.#draw();
    this.onPoint(cell);
  }

  #fittingSize(): number {
    const { clientWidth, clientHeight } = this.#canvas;
    return Math.min(
      (clientWidth - this.#left) / this.#grid.columns,
      (clientHeight - TOP) / this.#grid.rows,
      LARGEST_CELL,
    );
  }

  #fit(): void {
    this.#width = this.#canvas.clientWidth;
    if (!this.#width) return;
    this.#size = this.#fittingSize();
    this.#draw();
  }

  #zoom(factor: number, x: number, y: number): void {
    const size = Math.min(Math.max(this.#size * factor, this.#fittingSize()), LARGEST_CELL);
    this.#x = x - ((x - this.#x) * size) / this.#size;
    this.#y = y - ((y - this.#y) * size) / this.#size;
    this.#size = size;
    this.#draw();
  }

  #draw(): void {
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    const pen = canvas.getContext("2d");
    if (!pen || !width) return;
    this.#x = Math.min(this.#left, Math.max(this.#x, width - this.#grid.columns * this.#size));
    this.#y = Math.min(TOP, Math.max(this.#y, height - this.#grid.rows * this.#size));
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    this.#paintCells(pen);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (this.#size >= SMALLEST_LETTERED) this.#writeLabels(pen);
    this.#drawMarks(pen);
    this.#drawAxes(pen);
  }

  /** Pixel by pixel, which takes the same time for any size of table. */
  #paintCells(pen: CanvasRenderingContext2D): void {
    const { width, height } = this.#canvas;
    const { columns, rows, legend } = this.#grid;
    const image = pen.createImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const size = this.#size * devicePixelRatio;
    const indexAt = (pixel: number, start: number, count: number) => {
      const place = (pixel + 0.5 - start * devicePixelRatio) / size;
      const isGap = this.#size >= 9 && (place % 1) * size < 1;
      return place < 0 || place >= count || isGap ? -1 : Math.floor(place);
    };
    const across = Int32Array.from({ length: width }, (_, x) => indexAt(x, this.#x, columns));
    for (let y = 0, above = -1; y < height; y++) {
      const row = indexAt(y, this.#y, rows);
      if (row >= 0 && row === above) pixels.copyWithin(y * width, (y - 1) * width, y * width);
      for (let x = 0; row >= 0 && row !== above && x < width; x++) {
        const column = across[x] ?? -1;
        const colour =
          column < 0 ? undefined : legend.get(this.#grid.label(row * columns + column) ?? "");
        if (colour !== undefined)
          pixels[y * width + x] =
            0xff000000 | ((colour & 255) << 16) | (colour & 0xff00) | (colour >> 16);
      }
      above = row;
    }
    pen.putImageData(image, 0, 0);
  }

  #visible(start: number, room: number, count: number, step = 1): number[] {
    const first = Math.max(0, Math.floor(-start / this.#size / step) * step);
    const end = Math.min(count, (room - start) / this.#size);
    return Array.from({ length: Math.ceil((end - first) / step) }, (_, i) => first + i * step);
  }

  #writeLabels(pen: CanvasRenderingContext2D): void {
    const { columns, rows, legend } = this.#grid;
    pen.font = `${Math.min(15, this.#size * 0.45)}px system-ui, sans-serif`;
    for (const row of this.#visible(this.#y, this.#canvas.clientHeight, rows)) {
      for (const column of this.#visible(this.#x, this.#canvas.clientWidth, columns)) {
        const label = this.#grid.label(row * columns + column) ?? "";
        const text = LETTERS.get(label) ?? label;
        pen.fillStyle = isLight(legend.get(label) ?? 0) ? "#000a" : "#fffd";
        if (pen.measureText(text).width < this.#size - 2)
          pen.fillText(text, ...this.#centre(row * columns + column));
      }
    }
  }

  #drawMarks(pen: CanvasRenderingContext2D): void {
    const outline = (cell: number, radius: number, colour: string, isRound: boolean) => {
      const [x, y] = this.#centre(cell);
      pen.beginPath();
      pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, isRound ? radius : 2);
      for (const [style, width] of [
        ["#fff", 2],
        [colour, 1],
      ] as const) {
        pen.strokeStyle = style;
        pen.lineWidth = width * Math.min(2.5, radius / 2);
        pen.stroke();
      }
    };
    for (const cell of this.#targets)
      outline(cell, Math.max(1.5, this.#size * 0.36), css(0x111111), true);
    if (this.#pointed !== undefined)
      outline(this.#pointed, Math.max(4, this.#size / 2), css(0x111111), false);
    if (this.#marked !== undefined)
      outline(this.#marked, Math.max(8, this.#size * 0.5), css(0xd01c1c), true);
  }

  #drawAxes(pen: CanvasRenderingContext2D): void {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    const grid = this.#grid;
    const stepFor = (pixels: number) => {
      const power = 10 ** Math.max(0, Math.floor(Math.log10(pixels / this.#size)));
      return power * ([1, 2, 5].find((step) => step * power * this.#size >= pixels) ?? 10);
    };
    pen.clearRect(0, 0, width, TOP);
    pen.clearRect(0, 0, this.#left, height);
    pen.fillStyle = getComputedStyle(this.#canvas).color;
    pen.font = "11px system-ui, sans-serif";
    for (const column of this.#visible(
      this.#x,
      width,
      grid.columns,
      stepFor(8 + 7 * grid.columnName(grid.columns - 1).length),
    )) {
      const [x] = this.#centre(column);
      if (x >= this.#left) pen.fillText(grid.columnName(column), x, TOP / 2);
    }
    pen.textAlign = "right";
    for (const row of this.#visible(this.#y, height, grid.rows, stepFor(16))) {
      const [, y] = this.#centre(row * grid.columns);
      if (y >= TOP) pen.fillText(grid.rowName(row), this.#left - 6, y);
    }
  }
}
