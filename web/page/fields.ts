// A field for each variable. What is typed goes to the library as the command line's words do.
import { labelled, textInput } from "./dom.ts";
import type { Variable } from "./protocol.ts";
import type { Session } from "./session.ts";
import type { Fields } from "./work.ts";

export function variableFields(
  variables: Variable[],
  fields: Fields,
  blank: string,
  change: () => void,
): HTMLElement[] {
  return variables.map(({ name, isList, isText, hasDefault }) => {
    const hint = hasDefault ? "default" : blank || (isText ? "text" : isList ? "2,7,9" : "number");
    const input = textInput("input", fields.get(name) ?? "", hint, (text) => {
      fields.set(name, text);
      change();
    });
    return labelled(name, input, isList ? "named wide" : "named");
  });
}

/** A text that was pasted with its own names, as `piles = [2,7]`, keeps them. */
export function wordsOf(variables: Variable[], fields: Fields): string[] {
  return variables.flatMap(({ name }) => {
    const text = fields.get(name)?.trim() ?? "";
    return !text
      ? []
      : /^(Input:\s*)?[\p{L}_][\p{L}\d_]*\s*=/u.test(text)
        ? text
        : `${name}=${text}`;
  });
}

export function positionFields(session: Session): HTMLElement[] {
  const { game, work } = session;
  const more = textInput("input", work.more, "+ 7 turn=1", (text) =>
    session.change({ more: text, moves: "" }),
  );
  return [
    ...variableFields(game.variables, work.position, "", () => session.change({ moves: "" })),
    labelled("Sum or turn", more),
  ];
}

export function positionWords({ game, work }: Session): string[] {
  return [...wordsOf(game.variables, work.position), ...(work.more.trim() ? [work.more] : [])];
}

export function playedMoves({ work }: Session): string[] {
  return work.moves.split("\n").filter(Boolean);
}

/** As a shell would need them. */
export function quoted(words: string[]): string {
  const quote = (word: string) =>
    /^[\w=.,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map(quote).join(" ");
}
