// The bundled games, in a dialog that can be searched.
import { button, fill, make, textInput } from "./dom.ts";
import { exampleWork } from "./examples.ts";
import type { Bundled } from "./protocol.ts";
import { restore, type Work } from "./work.ts";

interface Entry {
  name: string;
  title: string;
  about: string;
  work(): Work;
}

function entryOf(game: Bundled): Entry {
  const comments = game.rules.match(/(^#.*\n)+/m)?.[0] ?? "";
  return { ...game, about: comments.replace(/^# ?/gm, ""), work: () => exampleWork(game) };
}

function ownEntries(): Entry[] {
  const own = restore("own");
  if (!own) return [];
  const about = own.rules.slice(0, 120);
  return [{ name: "kept in this browser", title: "Your last rules", about, work: () => own }];
}

// So that "kings walk" and "leetcode 1406" both find their games.
const plain = (text: string) => text.toLowerCase().replace(/['’]/g, "").replaceAll("-", " ");

export function showGallery(games: Bundled[], open: (work: Work) => void): void {
  const entries = [
    ...ownEntries(),
    ...games.map(entryOf).sort((a, b) => a.title.localeCompare(b.title)),
  ];
  const list = make("ul", "cards");
  const card = ({ name, title, about, work }: Entry) => {
    const element = button(make("strong", {}, title), () => {
      dialog.close();
      open(work());
    });
    element.append(make("code", {}, name), make("span", {}, about));
    return make("li", {}, element);
  };
  const filter = (query: string) => {
    const words = plain(query).split(/\s+/);
    const has = (text: string) => words.every((word) => plain(text).includes(word));
    const rank = ({ name, title }: Entry) =>
      plain(name) === words.join(" ") ? 0 : has(`${name} ${title}`) ? 1 : 2;
    const found = entries.filter(({ name, title, about }) => has(`${name} ${title} ${about}`));
    fill(
      list,
      ...found.sort((a, b) => rank(a) - rank(b)).map(card),
      !found.length && make("li", "note", "No game matches."),
    );
  };
  const search = textInput("input", "", `Search ${games.length} games`, filter);
  search.ariaLabel = "Search the games";
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector("button")?.click();
  };
  const dialog = make(
    "dialog",
    { "aria-label": "Games" },
    make(
      "header",
      {},
      search,
      button("Close", () => dialog.close()),
    ),
    list,
  );
  dialog.onclose = () => dialog.remove();
  filter("");
  document.body.append(dialog);
  dialog.showModal();
}
