import {
  choice,
  clearOnEdit,
  copyButton,
  form,
  labelled,
  make,
  textInput,
  toggle,
} from "../dom.ts";
import { installed, type Session, unprovedNote, type View } from "../session.ts";

const CHARACTERS_SHOWN = 100_000;

function listing(text: string, what: string): HTMLElement {
  const shown =
    text.length > CHARACTERS_SHOWN
      ? `${text.slice(0, CHARACTERS_SHOWN)}\n… and more, which a copy includes`
      : text;
  return make(
    "div",
    "listing",
    copyButton(`Copy the ${what}`, () => text),
    make("pre", { tabindex: "0", "data-listing": what }, shown),
  );
}

export function contestView(session: Session): View {
  const output = make("div", "result");
  const submission = make("div", "result");
  const input = textInput(
    "textarea",
    session.work.input,
    "Paste a sample from the statement",
    (text) => session.change({ input: text }),
  );
  const method = textInput("input", "", "none");
  let ignoresConstraints = false;
  let inPython = false;
  const answer = () =>
    session.run(output, "judge rules.game input.txt", async () => {
      const reply = await session.ask("judge", { input: input.value, ignoresConstraints });
      return [
        reply.isUnproved && unprovedNote(),
        listing(new TextDecoder().decode(reply.output), "output"),
      ];
    });
  const emit = () =>
    session.run(submission, "emit rules.game", async () => {
      const made = await session.ask("emit", { inPython, classMethod: method.value.trim() });
      return [
        made.isUnproved && unprovedNote(),
        listing(made.source, "submission"),
        installed(
          `Method: ${made.method}. A browser cannot compile it, so it has not been tested or timed.`,
          "emit rules.game",
        ),
      ];
    });
  const element = make(
    "div",
    {},
    make("h2", {}, "Answer an input"),
    form(
      "Answer",
      answer,
      labelled("Input", input, "named whole"),
      toggle("Ignore the constraints", false, (isOn) => {
        ignoresConstraints = isOn;
      }),
    ),
    output,
    make("h2", {}, "Write a submission"),
    form(
      "Write it",
      emit,
      choice("Language", { c: "C or C++", python: "Python" }, "c", (name) => {
        inPython = name === "python";
      }),
      labelled("LeetCode method", method, "wide"),
    ),
    submission,
    make("h2", {}, "Test your own solution"),
    installed("A browser cannot run your program.", "check rules.game solution.cpp"),
  );
  const [asking, writing] = element.querySelectorAll("form");
  if (asking) clearOnEdit(asking, output);
  if (writing) clearOnEdit(writing, submission);
  return { element };
}
