import type { PastedImage } from "../../../../src/contract/images";
import type { EditAction } from "../../../../src/contract/page/pageMessages";
import { readPastedImage } from "../../../../src/feedback/imageFiles";
import type { Post } from "../../channel";
import { ownUrl } from "../../served";
import { imageMessage } from "../actions/images";

type Paste = Extract<EditAction, { name: "paste" }>;

/** What is copied from an editor in one of these languages is text, not code. */
const PROSE = /^(plaintext|markdown|mdx|restructuredtext|asciidoc)$/;
const EMBEDDED_PICTURE = /(?<=\ssrc=["']?)data:([\w/+.-]+);base64,([\w+/=]+)/gi;

/** Turns a paste or a drop into an action, once the host has stored the pictures that are in it. */
export class Pastes {
  private waiting: { paste: Paste; pictures: Set<string> }[] = [];

  constructor(
    private readonly post: Post,
    private readonly perform: (action: EditAction) => void,
  ) {}

  take(data: DataTransfer): void {
    const [text, html] = [data.getData("text/plain"), data.getData("text/html")];
    const files = [...data.files];
    const hasText = text.trim() !== "" && text !== files.map(({ name }) => name).join("\n");
    // Beside their HTML, word processors add a picture of the same text.
    if (!hasText || !html) for (const file of files) void imageMessage(file).then(this.post);
    if (files.length > 0 && !hasText) return;

    const language = editorLanguage(data);
    const isWords = language !== undefined && (PROSE.test(language) || !text.includes("\n"));
    const paste: Paste = { name: "paste", text, html: isWords ? "" : html, language };
    if (isWords || html.search(EMBEDDED_PICTURE) < 0) this.perform(paste);
    else void this.storePictures(paste, html);
  }

  /** Inserts a picture that the host has stored, or makes the paste that was waiting for it. */
  stored(image: string): void {
    const entry = this.waiting.find(({ pictures }) => pictures.delete(image));
    if (!entry) return this.perform({ name: "image", image });
    if (entry.pictures.size > 0) return;
    this.waiting = this.waiting.filter((other) => other !== entry);
    this.perform(entry.paste);
  }

  /** A picture that cannot be stored keeps its data address, and so is left out with a notice. */
  private async storePictures(paste: Paste, html: string): Promise<void> {
    const images = new Map<string, PastedImage>();
    for (const [address, type = "", base64 = ""] of html.matchAll(EMBEDDED_PICTURE)) {
      const image = await decodePicture(type, base64).catch(() => "imageType");
      if (typeof image !== "string") images.set(address, image);
    }
    if (images.size === 0) return this.perform(paste);
    const stored = html.replace(EMBEDDED_PICTURE, (address) => {
      const image = images.get(address);
      return image ? ownUrl(`images/${image.name}`) : address;
    });
    const pictures = new Set([...images.values()].map(({ name }) => name));
    this.waiting.push({ paste: { ...paste, html: stored }, pictures });
    for (const image of images.values()) this.post({ type: "keepImage", ...image });
  }
}

async function decodePicture(type: string, base64: string): ReturnType<typeof readPastedImage> {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  return readPastedImage(new Blob([bytes], { type }));
}

function editorLanguage(data: DataTransfer): string | undefined {
  return /"mode":"([\w+#-]+)"/.exec(data.getData("vscode-editor-data"))?.[1];
}
