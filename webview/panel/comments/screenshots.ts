import { readPastedImage, typeOfImage } from "../../../src/feedback/imageFiles";
import type { ReviewClient } from "../connection/reviewClient";
import { NOTICES, type Notices } from "../ui/notices";
import { Watched } from "../ui/watched";

/** A comment's id, or null for the overall note. */
type Owner = string | null;

/** Screenshots pasted into a comment or the note. Each is attached only after the host has saved it. */
export class Screenshots {
  private readonly beingSaved = new Map<string, Owner>();
  private readonly urls = new Map<string, Watched<string | undefined>>();

  constructor(
    private readonly client: ReviewClient,
    private readonly notices: Notices,
  ) {}

  /** Send must wait while this is true. */
  get areBeingSaved(): boolean {
    return this.beingSaved.size > 0;
  }

  paste(event: ClipboardEvent, owner: Owner): void {
    const { files = [], types = [] } = event.clipboardData ?? {};
    // Spreadsheets and word processors add a picture of the copied text. The user wants the text.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    for (const file of files) void this.save(file, owner);
  }

  remove(image: string, owner: Owner): void {
    this.client.change({ type: "attach", id: owner, image, attached: false });
  }

  /** Takes the host's answer. Returns false for an image that was pasted into the page instead. */
  saved(image: string, error?: string): boolean {
    const id = this.beingSaved.get(image);
    if (id === undefined) return false;
    this.beingSaved.delete(image);
    if (error) this.notices.show(error);
    else this.client.change({ type: "attach", id, image, attached: true });
    return true;
  }

  /** Call when the connection is lost, since an image on its way will get no answer. */
  giveUp(): void {
    if (!this.areBeingSaved) return;
    this.beingSaved.clear();
    this.notices.show("The image was not saved. Paste it again.");
  }

  /** The image's data URL. The first call asks the host for it, and it is undefined until it arrives. */
  urlOf(name: string): Watched<string | undefined> {
    if (!this.urls.has(name)) this.client.ask({ type: "readImage", name });
    return this.entryFor(name);
  }

  loaded(name: string, base64: string): void {
    this.entryFor(name).set(`data:${typeOfImage(name)};base64,${base64}`);
  }

  private entryFor(name: string): Watched<string | undefined> {
    const url = this.urls.get(name) ?? new Watched<string | undefined>(undefined);
    this.urls.set(name, url);
    return url;
  }

  private async save(file: File, owner: Owner): Promise<void> {
    const image = await readPastedImage(file);
    if (typeof image === "string") return this.notices.show(NOTICES[image]);
    this.beingSaved.set(image.name, owner);
    this.loaded(image.name, image.base64);
    this.client.ask({ type: "keepImage", ...image });
    if (!this.client.connected) this.giveUp();
  }
}
