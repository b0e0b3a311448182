import { readPastedImage, typeOfImage } from "../../../src/feedback/imageFiles";
import { element, iconButton } from "../dom";
import { NOTICES } from "../ui/notices";
import type { ReviewClient } from "../connection/reviewClient";

/** A comment's id, or null for the overall note. */
type Owner = string | null;

/** Screenshots in comments and the note. One is attached only once the host has it on disk. */
export class Screenshots {
  private readonly waiting = new Map<string, Owner>();
  private readonly sources = new Map<string, string | undefined>();

  constructor(
    private readonly client: ReviewClient,
    private readonly tell: (notice: string) => void,
  ) {}

  /** A Send must wait for these. */
  get arePending(): boolean {
    return this.waiting.size > 0;
  }

  acceptIn(field: HTMLElement, owner: () => Owner): void {
    field.addEventListener("paste", (event) => {
      const { files = [], types = [] } = event.clipboardData ?? {};
      // Spreadsheets and word processors add a picture of the text that was copied.
      if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html")))
        return;
      event.preventDefault();
      for (const file of files) void this.keep(file, owner());
    });
  }

  /** Answers whether the image was one of these. */
  kept(image: string, error?: string): boolean {
    const id = this.waiting.get(image);
    if (id === undefined) return false;
    this.waiting.delete(image);
    if (error) this.tell(error);
    else this.client.change({ type: "attach", id, image, attached: true });
    return true;
  }

  /** The host went away, perhaps with an image on its way. */
  giveUp(): void {
    if (!this.arePending) return;
    this.waiting.clear();
    this.tell("The image was not saved. Paste it again.");
  }

  loaded(name: string, base64: string): void {
    const source = `data:${typeOfImage(name)};base64,${base64}`;
    this.sources.set(name, source);
    for (const image of document.querySelectorAll("img"))
      if (image.dataset.name === name) image.src = source;
  }

  /** With no `owner`, they cannot be removed. */
  thumbnails(images: readonly string[], owner?: Owner): HTMLElement {
    const thumbnail = (name: string): HTMLElement => {
      if (!this.sources.has(name)) this.client.ask({ type: "readImage", name });
      const source = this.sources.get(name);
      this.sources.set(name, source);
      const image = element("img", {
        alt: "Screenshot",
        "data-name": name,
        ...(source && { src: source }),
      });
      const remove = (): void =>
        this.client.change({ type: "attach", id: owner ?? null, image: name, attached: false });
      return element(
        "span",
        {},
        image,
        owner !== undefined && iconButton("close", "Remove screenshot", remove),
      );
    };
    return element("div", { class: "screenshots" }, ...images.map(thumbnail));
  }

  /** Keeps a container showing a list that can be changed. */
  showIn(container: HTMLElement, images: readonly string[], owner: Owner): void {
    const key = String([owner, images]);
    container.hidden = images.length === 0;
    if (container.dataset.shown !== key) container.replaceChildren(this.thumbnails(images, owner));
    container.dataset.shown = key;
  }

  private async keep(file: File, owner: Owner): Promise<void> {
    const image = await readPastedImage(file);
    if (typeof image === "string") return this.tell(NOTICES[image]);
    this.waiting.set(image.name, owner);
    this.loaded(image.name, image.base64);
    this.client.ask({ type: "keepImage", ...image });
    if (!this.client.connected) this.giveUp();
  }
}
