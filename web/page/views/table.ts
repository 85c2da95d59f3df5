import { drawChart, VALUE_NAMES } from "../chart.ts";
import { button, choice, download, form, make } from "../dom.ts";
import { quoted, variableFields, wordsOf } from "../fields.ts";
import { FORMATS, VALUES, type ValueName } from "../protocol.ts";
import { type Session, unprovedNote, type View } from "../session.ts";

export function tableView(session: Session): View {
  const { game, work } = session;
  const result = make("div", "result");
  const saved = make("div", "notice");
  const words = () => wordsOf(game.variables, work.axes);
  const value = (): ValueName =>
    VALUES.find((name) => name === work.value) ?? (game.isScoring ? "margin" : "outcome");
  const command = () => `table rules.game ${quoted(words())} --value ${value()}`;
  const draw = () =>
    session.run(result, command(), () => drawChart(session, new Map(work.axes), value()));
  const save = (format: keyof typeof FORMATS) =>
    session.run(saved, `${command()} -o table.${format}`, async () => {
      const fields = { words: words(), value: VALUES.indexOf(value()), format: FORMATS[format] };
      const { output, isUnproved } = await session.ask("table", fields);
      download(`table.${format}`, output);
      return [isUnproved && unprovedNote()];
    });
  const chooseValue = (name: string) => {
    session.change({ value: name });
    draw();
  };
  const element = make(
    "div",
    {},
    form(
      "Draw",
      draw,
      ...variableFields(game.variables, work.axes, "", () => session.change()),
      choice("Value", VALUE_NAMES, value(), chooseValue),
    ),
    result,
    make(
      "div",
      "row",
      make("span", "note", "Download"),
      ...(["csv", "png", "svg"] as const).map((format) =>
        button(format.toUpperCase(), () => save(format)),
      ),
    ),
    saved,
  );
  const hasAxis = words().some((word) => /\d\.\./.test(word));
  if (!hasAxis)
    result.append(
      make(
        "p",
        "note",
        "Give one field or two a range, such as 0..20. A list can be an axis of the CSV, as in a:1..3=0..4.",
      ),
    );
  return { element, start: hasAxis ? draw : undefined };
}
