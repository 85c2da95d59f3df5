// The page's side of a worker. Ending the worker is the one way to stop that always works.
import type { Commands, FromWorker, Rules } from "./protocol.ts";

export class Failure extends Error {
  readonly isLimit: boolean;

  constructor(message: string, isLimit = false) {
    super(message);
    this.isLimit = isLimit;
  }
}

export class Stopped extends Error {}

const code = fetch("solver.wasm")
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

function explainCrash(cause: string): Failure {
  if (/stack|recursion/i.test(cause))
    return new Failure("the browser's stack ran out: the rules recurse too deeply for it", true);
  if (/memory|allocat/i.test(cause)) return new Failure("the browser ran out of memory", true);
  return new Failure(`the solver failed (${cause})`, true);
}

interface Waiting {
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

export class Solver {
  onProgress: (activity: string, fraction: number) => void = () => {};
  readonly #seconds: number;
  #worker: Promise<Worker> | undefined;
  #waiting: Waiting[] = [];

  /** Each request gets so many seconds; 0 is no limit. */
  constructor(seconds: number) {
    this.#seconds = seconds;
    this.#worker = this.#spawn();
  }

  ask<Name extends keyof Commands>(
    command: Name,
    rules: Partial<Rules>,
    fields: Commands[Name][0],
  ): Promise<Commands[Name][1]> {
    this.#worker ??= this.#spawn();
    const request = { command, seconds: this.#seconds, ...rules, ...fields };
    this.#worker.then(
      (worker) => worker.postMessage(request),
      (error) => this.stop(new Failure(`the solver could not be loaded (${error})`)),
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Fails all that is asked and not yet answered. */
  stop(reason: Error = new Stopped()): void {
    if (!this.#waiting.length) return;
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #spawn(): Promise<Worker> {
    const worker = new Worker("worker.js", { type: "module" });
    const ready = code.then((compiled) => {
      worker.postMessage(compiled);
      return worker;
    });
    worker.onmessage = ({ data }) => this.#worker === ready && this.#hear(data);
    worker.onerror = (event) => this.#worker === ready && this.stop(explainCrash(event.message));
    return ready;
  }

  #hear(message: FromWorker): void {
    if (message.kind === "progress") this.onProgress(message.activity, message.fraction);
    if (message.kind === "crash") this.stop(explainCrash(message.cause));
    if (message.kind !== "reply") return;
    const waiting = this.#waiting.shift();
    const { error } = message.reply;
    if (error) waiting?.reject(new Failure(error.message, error.isLimit));
    else waiting?.resolve(message.reply);
  }
}
