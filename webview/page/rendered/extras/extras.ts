import { ownUrl } from "../../served";
import { setLabels } from "../../sourceMap/embedded";
import { isDark } from "../theme";
import type { Enhance } from "./provide";

const SELECTORS = { code: "code[data-language]", maths: ".maths", diagram: ".diagram" };
type Name = keyof typeof SELECTORS;

const FIRST_LOOK_MS = 100;

/** Colours code and draws maths and diagrams, loading each library when it first comes near view. */
export class Extras {
  private readonly loaded = new Map<Name, Promise<Enhance>>();
  private readonly done = new WeakSet<Element>();
  private dark = isDark();
  private readonly observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) this.enhance(target);
    },
    { root: document, rootMargin: "100% 0px" },
  );

  watch(section: Element): void {
    this.observer.observe(section);
  }

  /** Diagrams have their colours drawn in, so a change of theme needs them drawn again. */
  redrawDiagrams(): void {
    if (this.dark === isDark()) return;
    this.dark = isDark();
    for (const diagram of document.querySelectorAll(SELECTORS.diagram)) {
      this.done.delete(diagram);
      this.watch(diagram.closest("dr-section") ?? diagram);
    }
  }

  private enhance(section: Element): void {
    this.observer.unobserve(section);
    for (const name of Object.keys(SELECTORS) as Name[]) {
      for (const element of section.querySelectorAll<HTMLElement>(SELECTORS[name])) {
        if (this.done.has(element)) continue;
        this.done.add(element);
        if (name !== "code") element.dataset.drSource ??= element.textContent.trim();
        void this.load(name).then((enhance) =>
          enhance(element, element.dataset.drSource ?? element.textContent, (labels) =>
            setLabels(element, labels),
          ),
        );
      }
    }
  }

  private load(name: Name): Promise<Enhance> {
    const loading =
      this.loaded.get(name) ??
      new Promise<Enhance>((resolve) => {
        const script = document.createElement("script");
        script.src = ownUrl(`${name}.js`);
        script.addEventListener("provide", (event) =>
          resolve((event as CustomEvent<Enhance>).detail),
        );
        // Running a library takes several frames, which the first look at the page must not wait for.
        setTimeout(() => document.head.append(script), FIRST_LOOK_MS);
      });
    this.loaded.set(name, loading);
    return loading;
  }
}
