import { button, type Child, choice, form, make } from "../dom.ts";
import { positionFields, positionWords, quoted } from "../fields.ts";
import { drawPieces } from "../pieces.ts";
import { FLAGS, type Look, type Solution } from "../protocol.ts";
import { messageBox, type Session, unprovedNote, type View } from "../session.ts";

const MOST_STEPS = 3000;
const MOST_REPLIES = 1000;
const RESULTS = { win: "You win", loss: "You lose", draw: "It is a draw" };
const OPPOSITES = { win: "loss", loss: "win", draw: "draw" } as const;

/** The moves so far, and how many of the last were the opponent's. */
interface Stage {
  moves: string[];
  replies: number;
}

export function playView(session: Session): View {
  const { isScoring } = session.game;
  const result = make("div", "result");
  let words: string[] = [];
  let movesFirst = true;
  let person = 0;
  /** Each at which the person was to move. */
  let stages: Stage[] = [];

  const look = (moves: string[]) => session.ask("look", { words, moves, mostSteps: MOST_STEPS });
  const think = (moves: string[]) =>
    session.ask("solve", { words, moves, flags: FLAGS.choice, mostBest: 0 });
  const prospect = (solution: Solution) =>
    solution.turn === person ? solution.prospect : OPPOSITES[solution.prospect];

  const describe = (
    position: Look,
    stage: Stage,
    heading: HTMLElement,
    ...notes: Child[]
  ): Child[] => {
    const totals = [position.firstTotal, position.secondTotal];
    const undo = button("Undo", () => run(() => settle(stages.splice(-2)[0] ?? stage)));
    const hint = button("Hint", () => attempt(position, stage, () => giveHint(position, stage)));
    undo.disabled = stages.length < 2;
    hint.disabled = !position.steps.length;
    return [
      make("div", "row spread", heading, make("div", "row", hint, undo)),
      make(
        "p",
        "note",
        stage.replies
          ? `Zermelo played ${stage.moves.slice(-stage.replies).slice(-8).join(", ")}. `
          : "",
        isScoring && `You have ${totals[person]}, and Zermelo has ${totals[1 - person]}.`,
        "\u00a0",
      ),
      ...notes,
      drawPieces(position, (move) =>
        attempt(position, stage, () => settle({ moves: [...stage.moves, move], replies: 0 })),
      ),
    ];
  };

  const yourMove = () => make("h2", "verdict", "Your move");

  const giveHint = async (position: Look, stage: Stage) => {
    const solution = await think(stage.moves);
    const text = `Play ${solution.choice}. With best play on both sides, it is a ${prospect(solution)} for you.`;
    return describe(
      position,
      stage,
      yourMove(),
      make("p", "hint", text),
      solution.isUnproved && unprovedNote(),
    );
  };

  /** Lets the opponent move until the person is to move, or the game is over. */
  const settle = async (stage: Stage): Promise<Child[]> => {
    const position = await look(stage.moves);
    const isOwn = position.turn === person;
    if (isOwn && position.steps.length) {
      stages.push(stage);
      return describe(position, stage, yourMove());
    }
    const solution = await think(stage.moves);
    const isCircling =
      stage.replies > MOST_REPLIES &&
      (solution.isEndless || (!isScoring && solution.outcome === "draw"));
    if (solution.choice && !isCircling)
      return settle({ moves: [...stage.moves, solution.choice], replies: stage.replies + 1 });
    const outcome = prospect(solution);
    stages.push(stage);
    return describe(
      { ...position, steps: [] },
      stage,
      make("h2", `verdict ${outcome}`, RESULTS[outcome]),
    );
  };

  /** After an illegal move or a Stop, the game goes on from where it was. */
  const attempt = (position: Look, stage: Stage, job: () => Promise<Child[]>) =>
    run(() =>
      job().catch((error) => describe(position, stage, yourMove(), messageBox(error, command()))),
    );

  const command = () => `play rules.game ${quoted(words)}`;
  const run = (job: () => Promise<Child[]>) => session.run(result, command(), job);

  const start = () => {
    words = positionWords(session);
    stages = [];
    run(async () => {
      const { turn } = await session.ask("look", { words });
      person = movesFirst ? turn : 1 - turn;
      return settle({ moves: [], replies: 0 });
    });
  };
  const chooseSide = (side: string) => {
    movesFirst = side === "first";
    start();
  };
  const element = make(
    "div",
    {},
    form(
      "New game",
      start,
      ...positionFields(session),
      choice("You move", { first: "First", second: "Second" }, "first", chooseSide),
    ),
    result,
  );
  return { element, start };
}
