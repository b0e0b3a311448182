import { ICONS, type IconName } from "./ui/icons";

type Child = Node | string | false | null | undefined;

/** Makes an element. Strings become text nodes, so nobody's words can turn into markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function icon(name: IconName): HTMLElement {
  const made = element("span", { class: `codicon codicon-${name}`, "aria-hidden": "true" });
  made.innerHTML = ICONS[name];
  return made;
}

export function button(kind: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", { type: "button", class: kind }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  const made = button("icon", onClick, icon(name));
  made.title = label;
  made.setAttribute("aria-label", label);
  return made;
}

/** Writing the same text again would make a screen reader repeat it. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Writing the same value again would move the caret and break an input method. */
export function setValue(field: HTMLTextAreaElement, text: string): void {
  if (field.value !== text) field.value = text;
}

export const MODIFIER = /Mac/.test(navigator.platform) ? "Cmd" : "Ctrl";

export function isSubmit(event: KeyboardEvent): boolean {
  return event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Taking the focus would make the page's selection fade, and close its menus. */
export function keepFocus<Control extends HTMLElement>(control: Control): Control {
  control.addEventListener("mousedown", (event) => event.preventDefault());
  return control;
}
