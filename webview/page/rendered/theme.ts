import type { Theme } from "../../../src/contract/page/pageMessages";

/** In a tab of its own, no panel will send one. */
export function awaitTheme(): void {
  if (parent !== window) document.documentElement.dataset.theme = "pending";
}

export function applyTheme({ dark, variables }: Theme): void {
  const root = document.documentElement;
  root.dataset.theme = dark ? "dark" : "light";
  for (const [name, value] of Object.entries(variables)) root.style.setProperty(name, value);
}

export function isDark(): boolean {
  return document.documentElement.dataset.theme === "dark";
}
