import { element } from "../dom";

/** The frame of the reviewed page, and the area in which all else floats over it. */
export class Stage {
  readonly frame = element("iframe", { title: "Reviewed page", class: "loading" });
  readonly element = element("main", { class: "stage" }, this.frame);

  /** `hash` is for a URL that has none of its own. */
  load(url: string, hash = ""): void {
    const address = new URL(url);
    address.hash ||= hash;
    this.frame.setAttribute("sandbox", sandboxFor(address.origin));
    this.frame.src = address.href;
  }
}

/** With the editor's own origin, a page could reach up and drive the editor. It then gets none. */
function sandboxFor(pageOrigin: string): string {
  const above = [origin, ...Array.from(location.ancestorOrigins ?? [])];
  const flags = "allow-scripts allow-forms allow-modals allow-popups allow-downloads";
  return above.includes(pageOrigin) ? flags : `${flags} allow-same-origin`;
}
