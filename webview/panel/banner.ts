import type { ReviewView } from "../../src/contract/panel/panelMessages";
import { button, element, icon, setText } from "./dom";

/** One line under the toolbar, for what is wrong or would otherwise puzzle. */
export class Banner {
  private readonly text = element("span");
  private readonly resume: HTMLButtonElement;
  readonly element: HTMLElement;

  constructor(onResume: () => void) {
    this.resume = button("link", onResume, "Resume");
    this.element = element(
      "div",
      { role: "alert", class: "banner", hidden: "" },
      icon("info"),
      this.text,
      this.resume,
    );
  }

  show(problem: string | null, view?: ReviewView): void {
    const text = problem ?? (view ? remarkOn(view) : "");
    this.element.hidden = !text;
    this.element.classList.toggle("problem", problem !== null);
    this.resume.hidden = problem !== null || !view?.ended;
    setText(this.text, text);
  }
}

function remarkOn({ ended, page }: ReviewView): string {
  if (ended) return "This review has ended. Anything unsent is kept.";
  return page.isEmpty ? "This file is empty. Its text will show as soon as it is written." : "";
}
