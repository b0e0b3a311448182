import { button, element, icon, setText } from "./dom";

/** One line under the toolbar, for what is wrong or for a review that has ended. */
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

  show(problem: string | null, ended: boolean): void {
    this.element.hidden = !problem && !ended;
    this.element.classList.toggle("problem", problem !== null);
    this.resume.hidden = problem !== null;
    setText(this.text, problem ?? (ended ? "This review has ended. Anything unsent is kept." : ""));
  }
}
