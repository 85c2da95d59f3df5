// What the views share: the work, the game that its rules describe, and the two workers.
import { button, type Child, fill, make, refill } from "./dom.ts";
import type { Commands, Game, Rules } from "./protocol.ts";
import { Failure, Solver, Stopped } from "./solver.ts";
import { blankWork, save, type Work } from "./work.ts";

export interface View {
  element: HTMLElement;
  /** Does at once what the view is for, when the user has just come to it. */
  start?(): void;
}

const SECONDS_FOR_A_GLANCE = 3;

export function messageBox(error: unknown, command?: string): HTMLElement {
  if (error instanceof Stopped) return make("p", "note", "Stopped.");
  const message = error instanceof Error ? error.message : String(error);
  const isLimit = error instanceof Failure && error.isLimit;
  return make(
    "div",
    { class: "error", role: "alert" },
    make("pre", {}, message.replace(/^rules:(\d+):\d+/, "line $1")),
    isLimit &&
      command &&
      installed(
        "The installed program has more memory and stack, and compiles the rules.",
        command,
      ),
  );
}

export function installed(reason: string, command: string): HTMLElement {
  return make(
    "p",
    "note",
    `${reason} Download the rules, and run `,
    make("code", {}, `zermelo ${command}`),
  );
}

export function unprovedNote(): HTMLElement {
  return make("p", "caution", "Not proved: this rests on a formula that was only checked.");
}

export class Session {
  work: Work = blankWork("");
  game: Game = { title: "", isScoring: false, variables: [] };
  allowsUnproved = false;
  show: (view: string) => void = () => {};
  readonly status = make("div", { class: "status", role: "status", hidden: true });

  /** Small questions have a worker of their own, so that they are answered during a long job. */
  readonly #glancer = new Solver(SECONDS_FOR_A_GLANCE);
  readonly #labourer = new Solver(0);
  readonly #activity = make("span");
  readonly #progress = make("progress", { "aria-label": "Progress" });
  #latestJob = 0;

  constructor() {
    fill(
      this.status,
      this.#progress,
      this.#activity,
      button("Stop", () => this.stop(), "stop"),
    );
    this.#labourer.onProgress = (activity, fraction) => this.#report(activity, fraction);
    addEventListener("keydown", (event) => event.key === "Escape" && this.stop());
  }

  get #rules(): Rules {
    const { rules, misere } = this.work;
    return { rules, isMisere: !!misere, allowsUnproved: this.allowsUnproved };
  }

  change(changes: Partial<Work> = {}): void {
    save("current", Object.assign(this.work, changes));
  }

  glance<Name extends keyof Commands>(command: Name, fields: Commands[Name][0]) {
    return this.#glancer.ask(command, this.#rules, fields);
  }

  ask<Name extends keyof Commands>(command: Name, fields: Commands[Name][0]) {
    return this.#labourer.ask(command, this.#rules, fields);
  }

  /** Gives nothing if it fails, or takes more than a second. */
  askBriefly<Name extends keyof Commands>(command: Name, fields: Commands[Name][0]) {
    return this.ask(command, { ...fields, seconds: 1 }).catch((error) => {
      if (error instanceof Stopped) throw error;
      return undefined;
    });
  }

  stop(): void {
    this.#labourer.stop();
  }

  /** Runs a job in place of any other, and shows what it gives, or its failure. */
  async run(place: HTMLElement, command: string, job: () => Promise<Child[]>): Promise<void> {
    this.stop();
    const number = ++this.#latestJob;
    this.#report("working", -1);
    this.status.hidden = false;
    place.ariaBusy = "true";
    place.dataset.job = String(number);
    const children = await job().catch((error) => [messageBox(error, command)]);
    if (number === this.#latestJob) this.status.hidden = true;
    if (place.dataset.job !== String(number)) return;
    place.ariaBusy = "false";
    refill(place, ...children);
  }

  #report(activity: string, fraction: number): void {
    this.#activity.textContent = `${activity}…`;
    if (fraction >= 0) this.#progress.value = fraction;
    else this.#progress.removeAttribute("value");
  }
}
