// The editor of the rules.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const RESERVED = /^(and|or|not|in|if|elif|else|for|while|break|continue|return)\b/;
// These are keywords only where a statement starts, and may name variables too.
const OPENING =
  /^(game|param|state|def|move|win|lose|draw|winner|stuck|end|payoff|judge|read|print|require|gain|give|again|del)\b(?!\s*([-+*/%^|&]?=|\[\w*\]\s*[-+]?=))/;

const language = StreamLanguage.define({
  token(stream) {
    if (stream.eatSpace()) return null;
    const opens = /(^|[:;])\s*$/.test(stream.string.slice(0, stream.pos));
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("(\\.|[^"\\])*"?|'(\\.|[^'\\])*'?)/)) return "string";
    if (stream.match(/^\d\w*/)) return "number";
    if (stream.match(RESERVED) || (opens && stream.match(OPENING))) return "keyword";
    if (stream.match(/^[\p{L}_][\p{L}\d_]*(?=\()/u)) return "variableName.function";
    if (!stream.match(/^[\p{L}_][\p{L}\d_]*/u)) stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.string, tags.number], class: "literal" },
  { tag: tags.function(tags.variableName), class: "call" },
]);

export class Editor {
  readonly #view = new EditorView();
  readonly #extensions: Extension;

  constructor(change: (rules: string) => void) {
    this.#extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      drawSelection(),
      bracketMatching(),
      indentUnit.of("    "),
      language,
      syntaxHighlighting(colours),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && change(state.doc.toString()),
      ),
    ];
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  open(rules: string): void {
    this.#view.setState(EditorState.create({ doc: rules, extensions: this.#extensions }));
  }

  /** Marks the place that a message of the library names. No message clears the mark. */
  mark(message = ""): void {
    const { state } = this.#view;
    const [, row, column, cause] = message.match(/^rules:(\d+):(\d+): (.*)/) ?? [];
    const line = state.doc.line(Math.min(Number(row ?? 1), state.doc.lines));
    const from = line.from + [...line.text].slice(0, Number(column ?? 1) - 1).join("").length;
    const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, line.to));
    const marks = cause ? [{ from, to, severity: "error" as const, message: cause }] : [];
    this.#view.dispatch(setDiagnostics(state, marks));
  }
}
