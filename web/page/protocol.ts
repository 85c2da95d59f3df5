// The requests that web/wasm/bridge.c answers. A game's integers are text, to keep all 64 bits.

/** In the order of zm_value. */
export const VALUES = [
  "outcome",
  "grundy",
  "margin",
  "score",
  "remoteness",
  "canonical",
  "class",
  "temperature",
  "genus",
] as const;
export type ValueName = (typeof VALUES)[number];
/** Of zm_format. */
export const FORMATS = { csv: 1, png: 4, svg: 5 } as const;
/** Of zm_solve. */
export const FLAGS = {
  grundy: 1,
  line: 2,
  choice: 4,
  canonical: 8,
  remoteness: 16,
  genus: 32,
} as const;

export interface Rules {
  rules: string;
  isMisere: boolean;
  allowsUnproved: boolean;
}

export interface Bundled {
  name: string;
  title: string;
  rules: string;
}

export interface Variable {
  name: string;
  isParam: boolean;
  isList: boolean;
  isText: boolean;
  hasDefault: boolean;
}

export interface Game {
  title: string;
  isScoring: boolean;
  variables: Variable[];
}

export interface Picture {
  text: string;
  drawing: string[];
}

export interface Step extends Picture {
  move: string;
}

export interface Look extends Picture {
  params: string[];
  turn: 0 | 1;
  firstTotal: string;
  secondTotal: string;
  steps: Step[];
  hasMoreSteps: boolean;
}

type Outcome = "win" | "loss" | "draw";

export interface Solution extends Look {
  outcome: Outcome;
  prospect: Outcome;
  best: string[];
  line: string[];
  choice?: string;
  method: string;
  isUnproved: boolean;
  isEndless: boolean;
  isTruncated: boolean;
  margin?: string;
  ownScore?: string;
  otherScore?: string;
  grundy?: string;
  remoteness?: string;
  canonical?: string;
  temperature?: string;
  genus?: string;
}

export interface Proof {
  standing: "undecided" | "checked" | "proved" | "refuted";
  formula?: string;
  draws?: string;
  method: string;
  isForStarts: boolean;
  box: string[];
  counterexample: string[];
  truth: string;
  period?: string;
  preperiod?: string;
}

interface Place {
  words: string[];
  moves?: string[];
  mostSteps?: number;
}

export interface Written {
  output: Uint8Array<ArrayBuffer>;
  isUnproved: boolean;
}

/** Each command's own fields, and its reply. */
export interface Commands {
  games: [object, { games: Bundled[] }];
  describe: [object, Game];
  look: [Place, Look];
  solve: [Place & { flags: number; mostBest: number }, Solution];
  map: [
    { words: string[]; value: number; mostCells: number },
    Written & { axes: { name: string; low: string; count: number }[] },
  ];
  table: [{ words: string[]; value: number; format: number }, Written];
  formula: [{ words: string[]; value: number; formula: string; isForStarts: boolean }, Proof];
  judge: [{ input: string; ignoresConstraints: boolean }, Written];
  emit: [
    { inPython: boolean; classMethod: string },
    { source: string; method: string; isUnproved: boolean },
  ];
}

export interface Fault {
  message: string;
  isLimit: boolean;
}

export type FromWorker =
  | { kind: "progress"; activity: string; fraction: number }
  | { kind: "reply"; reply: { error?: Fault } }
  | { kind: "crash"; cause: string };
