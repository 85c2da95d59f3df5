// The language on one card, for a reader who has no manual at hand.
import { make } from "./dom.ts";

const LINES: [string, string][] = [
  ["param piles[], k", "What is fixed for a game."],
  ["state n, m = 1", "What moves change: integers from 0 up."],
  ['state s[] in "AB"', "A list, or a word of these letters."],
  ["move take(x in 1..k): n -= x", "A move for each x. It is illegal if it leaves a domain."],
  ["move … if turn == 0: …", "A condition. Player 0 moves first."],
  ["gain x", "Scores points for the mover."],
  ["again", "The same player moves next."],
  ["part(a); part(b)", "Splits the game into a sum."],
  ["win if …, lose if …", "Ends the game for the player to move."],
  ["stuck wins", "Otherwise, whoever cannot move loses."],
  ["def f(a): return …", "Statements and expressions are as in Python."],
  ["judge:", "A contest's input and output follow."],
  ["read a[n] in 1..9", "Input, with its constraints."],
  ["print wins(), score()", "Also loses(), margin() and grundy()."],
];

export function primer(): HTMLElement {
  const rows = LINES.flatMap(([code, meaning]) => [
    make("dt", {}, make("code", {}, code)),
    make("dd", {}, meaning),
  ]);
  return make(
    "details",
    "primer",
    make("summary", {}, "How to write rules"),
    make("dl", {}, ...rows),
    make("p", "note", "In the editor, Tab indents; Escape and then Tab leaves it."),
  );
}
