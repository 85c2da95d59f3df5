// Puts the page together: the rules on one side, and a view of their game on the other.
import { button, copyButton, download, fill, make, toggle } from "./dom.ts";
import { Editor } from "./editor.ts";
import { exampleWork, fillBlanks } from "./examples.ts";
import { showGallery } from "./gallery.ts";
import { primer } from "./primer.ts";
import { messageBox, Session, type View } from "./session.ts";
import { contestView } from "./views/contest.ts";
import { formulaView } from "./views/formula.ts";
import { playView } from "./views/play.ts";
import { solveView } from "./views/solve.ts";
import { tableView } from "./views/table.ts";
import { decode, linkTo, restore, save, type Work } from "./work.ts";

const VIEWS = new Map<string, (session: Session) => View>([
  ["table", tableView],
  ["solve", solveView],
  ["formula", formulaView],
  ["play", playView],
  ["contest", contestView],
]);
const MILLISECONDS_AFTER_TYPING = 300;

const session = new Session();
const games = session.glance("games", {}).then((reply) => reply.games);
const title = make("h1");
const fault = make("div", "notice");
const options = make("div", "options");
const panel = make("div", { class: "panel", role: "tabpanel" });
const tabs = make("div", { class: "tabs", role: "tablist" });
let isReadable = false;
let readings = 0;
let typing: ReturnType<typeof setTimeout> | undefined;

const editor = new Editor((rules) => {
  session.change({ rules, moves: "" });
  if (!save("own", session.work))
    fill(fault, make("p", "caution", "This browser does not let the page keep your work."));
  // An answer for other rules must not stay beside these.
  session.stop();
  panel.inert = true;
  clearTimeout(typing);
  typing = setTimeout(readRules, MILLISECONDS_AFTER_TYPING);
});

function show(wanted: string): void {
  const name = VIEWS.has(wanted) ? wanted : "table";
  session.stop();
  session.change({ view: name });
  for (const tab of tabs.querySelectorAll("button")) {
    tab.ariaSelected = String(tab.value === name);
    tab.tabIndex = tab.value === name ? 0 : -1;
  }
  const view = isReadable ? VIEWS.get(name)?.(session) : undefined;
  panel.inert = false;
  panel.ariaLabel = name;
  fill(panel, view?.element ?? make("p", "note", "Mend the rules to go on."));
  view?.start?.();
}
session.show = (name) => {
  show(name);
  tabs.querySelector<HTMLElement>("[aria-selected=true]")?.focus({ preventScroll: true });
};

async function readRules(): Promise<void> {
  const number = ++readings;
  const result = await session.glance("describe", {}).catch((error: Error) => error);
  if (number !== readings) return;
  isReadable = !(result instanceof Error);
  if (result instanceof Error) {
    editor.mark(result.message);
    fill(fault, messageBox(result));
  } else {
    editor.mark();
    fill(fault);
    session.game = result;
    fillBlanks(session.work, result);
    title.textContent = result.title || "Untitled game";
    document.title = `${title.textContent} · Zermelo`;
  }
  show(session.work.view);
}

function open(work: Work): void {
  session.work = work;
  document.body.inert = false;
  editor.open(work.rules);
  const setMisere = (isOn: boolean) => {
    session.change({ misere: isOn ? "yes" : "" });
    readRules();
  };
  const allowUnproved = (isOn: boolean) => {
    session.allowsUnproved = isOn;
    readRules();
  };
  fill(
    options,
    toggle("Misère", !!work.misere, setMisere),
    toggle("Allow unproved", session.allowsUnproved, allowUnproved),
    button("Download", () => download("rules.game", session.work.rules), "quiet"),
  );
  readRules();
}

/** The fragment is then dropped, or a reload would bring it back over later work. */
function openLink(): boolean {
  const work = decode(location.hash.slice(1));
  if (!work) return false;
  history.replaceState(null, "", location.pathname + location.search);
  open(work);
  return true;
}

for (const name of VIEWS.keys()) {
  const tab = button(
    name.replace(/^./, (first) => first.toUpperCase()),
    () => show(name),
  );
  tab.role = "tab";
  tab.value = name;
  tabs.append(tab);
}
tabs.onkeydown = ({ key }) => {
  const names = [...VIEWS.keys()];
  const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
  if (step) session.show(names.at((names.indexOf(session.work.view) + step) % names.length) ?? "");
};

const openGallery = async () =>
  showGallery(await games, (work) => open({ ...work, view: session.work.view }));

fill(
  document.body,
  make(
    "header",
    "top",
    make("span", "brand", make("img", { src: "icon.svg", alt: "" }), "Zermelo"),
    title,
    button("Games", openGallery),
    copyButton("Copy link", () => linkTo(session.work)),
  ),
  make(
    "main",
    {},
    make(
      "section",
      { class: "rules", "aria-label": "Editor" },
      editor.element,
      fault,
      options,
      primer(),
    ),
    make("section", { class: "views", "aria-label": "Answers" }, tabs, panel),
  ),
  make(
    "footer",
    "note",
    "Everything runs in this browser, and nothing is sent anywhere. ",
    make("a", { href: "licences.txt" }, "Licences"),
  ),
  session.status,
);

// Until there is work, nothing may change it.
document.body.inert = true;
addEventListener("hashchange", openLink);
const kept = restore("current");
if (!openLink()) {
  if (kept) open(kept);
  else
    games.then(
      (all) =>
        open(
          exampleWork(
            all.find(({ name }) => name === "king") ?? { name: "", title: "", rules: "" },
          ),
        ),
      (error) => fill(panel, messageBox(error)),
    );
}
