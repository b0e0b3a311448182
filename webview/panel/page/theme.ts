import type { Theme } from "../../../src/contract/page/pageMessages";

const SHARED = [
  "editor-background",
  "editor-foreground",
  "textLink-foreground",
  "font-family",
  "editor-font-family",
].map((name) => `--vscode-${name}`);

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** The part of the panel's theme that rendered Markdown uses. */
export function currentTheme(): Theme {
  const style = getComputedStyle(document.documentElement);
  const kind = document.body.dataset.vscodeThemeKind;
  return {
    dark: kind ? !kind.endsWith("light") : prefersDark.matches,
    variables: Object.fromEntries(SHARED.map((name) => [name, style.getPropertyValue(name)])),
  };
}

export function onThemeChange(listener: () => void): void {
  prefersDark.addEventListener("change", listener);
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ["style"] });
  observer.observe(document.body, { attributeFilter: ["data-vscode-theme-kind"] });
}
