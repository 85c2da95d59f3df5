import { drawChart } from "../chart.ts";
import {
  button,
  type Child,
  choice,
  clearOnEdit,
  form,
  labelled,
  make,
  textInput,
  toggle,
} from "../dom.ts";
import { quoted, variableFields, wordsOf } from "../fields.ts";
import { components, isInteger } from "../notation.ts";
import { type Proof, VALUES } from "../protocol.ts";
import type { Session, View } from "../session.ts";
import { Failure } from "../solver.ts";

const GIVES = {
  outcome: "Where the mover loses",
  grundy: "The Grundy value",
  margin: "The margin",
};
type Gives = keyof typeof GIVES;

const CLAIMS = {
  outcome: "the player to move loses exactly when",
  grundy: "the Grundy value is",
  margin: "the margin of the player to move is",
};
const BADGES = {
  proved: "✓ Proved",
  checked: "? Not proved: only checked",
  refuted: "✗ Refuted",
  undecided: "No answer",
};
const MAP_SIDE = 16n;

function explain(proof: Proof, gives: Gives): Child[] {
  const say = (text: string) => make("p", {}, text);
  if (proof.standing === "undecided") return [say(proof.method)];
  if (proof.standing === "refuted") {
    const truth =
      gives === "outcome"
        ? `it is a ${proof.truth} for the player to move, but the formula is ${proof.truth !== "loss"}`
        : `the true value is ${proof.truth}`;
    return [make("p", {}, "At ", make("code", {}, proof.counterexample.join(" ")), ` ${truth}.`)];
  }
  const claim = `${proof.standing === "checked" ? "on the positions that were tried, " : ""}${proof.isForStarts ? "at the starts of the judge block, " : ""}${CLAIMS[gives]}`;
  return [
    proof.formula && say(claim.replace(/^./, (first) => first.toUpperCase())),
    proof.formula && make("pre", "formula", proof.formula),
    proof.draws && say("The game is drawn exactly when"),
    proof.draws && make("pre", "formula", proof.draws),
    proof.period && say(`Period ${proof.period}, preperiod ${proof.preperiod}.`),
    say(
      proof.standing === "proved"
        ? `Proved for every ${proof.isForStarts ? "start" : "position"}, by ${proof.method}.`
        : `It may be wrong elsewhere. Checked only ${proof.box.length ? `for ${proof.box.join(" ")}, ` : ""}by ${proof.method}.`,
    ),
  ];
}

/** The table around the counterexample, if its state has integers to make axes of. */
async function chartAround(session: Session, proof: Proof, gives: Gives): Promise<Child[]> {
  const point = components(proof.counterexample.join(" "))[0] ?? new Map<string, string>();
  const fields = new Map([...session.work.params, ...point]);
  const axes = session.game.variables.filter(
    ({ name, isParam }) => !isParam && isInteger(point.get(name) ?? ""),
  );
  for (const { name } of axes.slice(0, 2)) {
    const value = BigInt(point.get(name) ?? 0);
    const low = value >= 0 && value < MAP_SIDE ? 0n : value - MAP_SIDE / 2n;
    fields.set(name, `${low}..${low + (axes.length > 1 ? MAP_SIDE : 60n) - 1n}`);
  }
  // The refutation stands though the table is out of reach.
  const without = (error: Error) =>
    error instanceof Failure ? [make("p", "note", `No table: ${error.message}`)] : [];
  return axes.length ? drawChart(session, fields, gives, point).catch(without) : [];
}

export function formulaView(session: Session): View {
  const { game, work } = session;
  const params = game.variables.filter(({ isParam }) => isParam);
  const result = make("div", "result");
  const gives = (): Gives => (Object.hasOwn(GIVES, work.gives) ? (work.gives as Gives) : "outcome");
  const study = (formula: string) => {
    const [words, kind, isForStarts] = [wordsOf(params, work.params), gives(), !!work.starts];
    const options = [
      ...words,
      ...(formula ? [formula] : []),
      "--value",
      kind,
      ...(isForStarts ? ["--starts"] : []),
    ];
    session.run(
      result,
      `${formula ? "prove" : "pattern"} rules.game ${quoted(options)}`,
      async () => {
        const proof = await session.ask("formula", {
          words,
          formula,
          isForStarts,
          value: VALUES.indexOf(kind),
        });
        const solve = () => {
          const point = components(proof.counterexample.join(" "))[0] ?? [];
          const position = new Map([...work.params, ...point]);
          session.change({
            position,
            more: position.has("turn") ? `turn=${position.get("turn")}` : "",
            moves: "",
          });
          session.show("solve");
        };
        const isRefuted = proof.standing === "refuted";
        const card = make(
          "div",
          `proof ${proof.standing}`,
          make("h2", {}, BADGES[proof.standing]),
          ...explain(proof, kind),
          isRefuted && button("Solve that position", solve),
        );
        return [card, ...(isRefuted ? await chartAround(session, proof, kind) : [])];
      },
    );
  };
  const own = textInput("input", work.formula, "as in the rules, such as n % 3 == 0", (formula) =>
    session.change({ formula }),
  );
  own.required = true;
  const element = make(
    "div",
    {},
    form(
      "Find a formula",
      () => study(""),
      choice("The formula gives", GIVES, gives(), (name) => session.change({ gives: name })),
      ...variableFields(params, work.params, "any", () => session.change()),
      toggle("Only the judge's starts", !!work.starts, (isOn) =>
        session.change({ starts: isOn ? "yes" : "" }),
      ),
    ),
    form(
      "Prove it",
      () => study(own.value.trim()),
      labelled("Or try your own", own, "named widest"),
    ),
    result,
  );
  clearOnEdit(element, result);
  return { element };
}
