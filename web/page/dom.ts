// Makes elements. A string always becomes a text node, so nothing of a user's is ever markup.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | boolean | undefined>;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

/** The second argument may be just the classes. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  const pairs = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(pairs))
    if (value) element.setAttribute(name, value === true ? "" : value);
  fill(element, ...children);
  return element;
}

export function button(label: Child, action: () => void, classes = ""): HTMLButtonElement {
  const element = make("button", { type: "button", class: classes }, label);
  element.onclick = action;
  return element;
}

/** Enter in any of its fields does the action. */
export function form(label: string, action: () => void, ...children: Child[]): HTMLFormElement {
  const element = make("form", "controls", ...children, make("button", "primary", label));
  element.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return element;
}

export function labelled(label: string, control: HTMLElement, classes = ""): HTMLLabelElement {
  return make("label", `field ${classes}`, make("span", {}, label), control);
}

const AS_CODE = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

export function textInput<Tag extends "input" | "textarea">(
  tag: Tag,
  value: string,
  placeholder: string,
  change: (value: string) => void = () => {},
) {
  const element = make(tag, { ...AS_CODE, placeholder });
  element.value = value;
  element.oninput = () => change(element.value);
  return element;
}

export function choice(
  label: string,
  options: Record<string, string>,
  value: string,
  change: (value: string) => void,
): HTMLLabelElement {
  const items = Object.entries(options).map(([key, text]) =>
    make("option", { value: key, selected: key === value }, text),
  );
  const element = make("select", { "aria-label": label }, ...items);
  element.onchange = () => change(element.value);
  return labelled(label, element);
}

export function toggle(
  label: string,
  isOn: boolean,
  change: (isOn: boolean) => void,
): HTMLLabelElement {
  const element = make("input", { type: "checkbox", checked: isOn });
  element.onchange = () => change(element.checked);
  return make("label", "toggle", element, label);
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const show = (words: string) => {
    element.textContent = words;
    setTimeout(() => fill(element, label), 1500);
  };
  const element = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      show("Copied");
    } catch {
      show("Not allowed to copy");
    }
  });
  return element;
}

export function download(name: string, content: BlobPart): void {
  const address = URL.createObjectURL(new Blob([content]));
  make("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Fills it anew, and keeps the keyboard there if it was there. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const hadFocus = parent.contains(document.activeElement);
  fill(parent, ...children);
  if (!hadFocus || parent.contains(document.activeElement)) return;
  parent.tabIndex = -1;
  parent.focus({ preventScroll: true });
}

/** An answer must not stay under a question that has changed. */
export function clearOnEdit(question: HTMLElement, answer: HTMLElement): void {
  question.addEventListener("input", ({ target }) => {
    if (answer.contains(target as Node)) return;
    delete answer.dataset.job;
    answer.ariaBusy = "false";
    fill(answer);
  });
}
