import { button, type Child, choice, clearOnEdit, form, make } from "../dom.ts";
import { playedMoves, positionFields, positionWords, quoted } from "../fields.ts";
import { drawPieces } from "../pieces.ts";
import { FLAGS, type Solution } from "../protocol.ts";
import { type Session, unprovedNote, type View } from "../session.ts";

const MOST_BEST = 50;
const MOST_STEPS = 400;
const MOVES_OF_A_LINE = 200;
const EXTRAS = {
  "": "Nothing more",
  grundy: "Grundy value",
  remoteness: "Remoteness",
  canonical: "Canonical form",
  genus: "Genus",
};
const VERDICTS = {
  win: "The player to move wins",
  loss: "The player to move loses",
  draw: "It is a draw",
};

function facts(
  solution: Solution,
  moveButtons: (moves: string[], isLine: boolean) => Child,
): HTMLElement {
  const { margin, ownScore, otherScore, remoteness } = solution;
  const rows: [string, Child][] = [
    [
      "Score",
      solution.isEndless
        ? "Best play never ends"
        : margin && `${ownScore} to ${otherScore}, a margin of ${margin}`,
    ],
    ["Grundy value", solution.grundy],
    ["Remoteness", remoteness === "-1" ? "Play never ends" : remoteness],
    ["Canonical form", solution.canonical],
    ["Temperature", solution.temperature],
    ["Genus", solution.genus],
    ["Best moves", moveButtons(solution.best, false)],
    ["Line of play", moveButtons(solution.line, true)],
    ["Method", solution.method],
  ];
  return make(
    "dl",
    {},
    ...rows.flatMap(([name, value]) =>
      value ? [make("dt", {}, name), make("dd", { "data-fact": name }, value)] : [],
    ),
  );
}

export function solveView(session: Session): View {
  const { work } = session;
  const result = make("div", "result");
  const goTo = (moves: string[]) => {
    session.change({ moves: moves.join("\n") });
    solve();
  };
  const describe = (solution: Solution, played: string[], wantsLine: boolean): Child[] => {
    const moveButtons = (moves: string[], isLine: boolean) => {
      if (isLine && !wantsLine) return button("Find it", () => solve(true));
      const isCut = moves.length >= (isLine ? MOVES_OF_A_LINE : MOST_BEST);
      const buttons = moves
        .slice(0, MOVES_OF_A_LINE)
        .map((move, i) =>
          button(move, () => goTo([...played, ...moves.slice(isLine ? 0 : i, i + 1)]), "move"),
        );
      return !!moves.length && make("div", "moves", ...buttons, isCut && "…");
    };
    return [
      !!played.length &&
        make(
          "div",
          "row",
          make("span", "note", `After ${played.join(", ")}`),
          button("Undo", () => goTo(played.slice(0, -1))),
          button("Start again", () => goTo([])),
        ),
      make("h2", `verdict ${solution.outcome}`, VERDICTS[solution.outcome]),
      solution.isUnproved && unprovedNote(),
      facts(solution, moveButtons),
      drawPieces(solution, (move) => goTo([...played, move])),
    ];
  };
  const solve = (insistsOnLine = false) => {
    const [words, moves] = [positionWords(session), playedMoves(session)];
    const extra = Object.entries(FLAGS).find(([name]) => name === work.extra)?.[1] ?? 0;
    const after = moves.flatMap((move) => ["--after", move]);
    const fields = { words, moves, mostBest: MOST_BEST };
    const command = `solve rules.game ${quoted([...words, ...after])} --line`;
    return session.run(result, command, async () => {
      const solution = await session.ask("solve", { ...fields, flags: extra });
      // A line can cost far more than a value, and the legal moves can be hard to list.
      const withLine = { ...fields, flags: extra | FLAGS.line };
      const lined = await (insistsOnLine
        ? session.ask("solve", withLine)
        : session.askBriefly("solve", withLine));
      const look = await session.askBriefly("look", { words, moves, mostSteps: MOST_STEPS });
      return describe({ ...(lined ?? solution), hasMoreSteps: true, ...look }, moves, !!lined);
    });
  };
  const chooseExtra = (extra: string) => {
    session.change({ extra });
    solve();
  };
  const element = make(
    "div",
    {},
    form(
      "Solve",
      () => solve(),
      ...positionFields(session),
      choice("Also find", EXTRAS, work.extra, chooseExtra),
    ),
    result,
  );
  clearOnEdit(element, result);
  return { element, start: solve };
}
