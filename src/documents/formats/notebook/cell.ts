import { ReviewError } from "../../../common/errors";
import type { NotebookCell } from "../../../contract/agent/batch";
import { escapeWithQuotes } from "../../markup";
import { MarkdownDocument } from "../markdown/markdownDocument";
import type { Excerpt } from "./excerpt";
import {
  checkKeys,
  Fields,
  isCount,
  listIn,
  Malformed,
  parseJson,
  stringIn,
  textIn,
  type Field,
} from "./json";
import { addressOf, foldedField, isPicture, outputPieces } from "./outputs";
import { fenceFor, markdownPieces, note, restyled, type Piece } from "./pieces";

/** Editors make these up, and they say nothing. */
const RANDOM_ID = /^[\da-f-]+$/i;

/** One cell, read from its own JSON alone, so that later versions of the notebook can share it. */
export class Cell {
  readonly type: string;
  readonly id?: string;
  /** What the page says of it, after its number. */
  readonly caption: string;
  readonly sourceField: Field;
  readonly source: Excerpt;
  /** What is put around the source to make it Markdown. A Markdown cell needs nothing. */
  readonly fence: [before: string, after: string];
  readonly wrapped: Excerpt;
  readonly markdown: MarkdownDocument;
  /** In the order of the page. The file has the outputs before the source. */
  readonly pieces: Piece[];
  private readonly fields: Field[];

  constructor(
    readonly json: string,
    language: string,
  ) {
    const node = parseJson(json);
    // It lies in the list of cells, which lies in the notebook.
    checkKeys(node, 2);
    const fields = new Fields(node, "a cell");
    this.fields = fields.all;
    this.type = stringIn(fields.require("cell_type"));
    const id = fields.take("id");
    this.id = id && stringIn(id);
    const count: unknown = fields.takeIf("execution_count", isCount)?.value.value;
    const run = typeof count === "number" ? ` · In [${count}]` : " · not run";
    const kinds = new Map(Object.entries({ code: run, markdown: "", raw: " · raw" }));
    const kind = kinds.get(this.type) ?? ` · unknown type “${this.type}”`;
    this.caption = kind + (this.id && !RANDOM_ID.test(this.id) ? ` · ${this.id}` : "");

    this.sourceField = fields.require("source");
    this.source = textIn(json, this.sourceField);
    this.fence =
      this.type === "markdown"
        ? ["", ""]
        : fenceFor(this.source.text, this.type === "code" ? language : "");
    this.wrapped = this.source.between(...this.fence);
    this.markdown = new MarkdownDocument(this.wrapped.text);
    const source = this.source.text.trim()
      ? markdownPieces(this.wrapped, this.markdown)
      : [note(json, this.sourceField, "This cell is empty.")];

    const stored = fields.take("outputs");
    const outputs = (stored ? listIn(stored) : []).map((output) => outputPieces(json, output));
    const attachments = attachmentsIn(fields.take("attachments"));
    this.pieces = [
      ...(attachments.length > 0 ? source.map((each) => withPictures(each, attachments)) : source),
      ...outputs.flatMap(({ open }) => open),
      ...outputs.flatMap(({ folds }) => folds),
      ...attachments.flatMap(({ name, field }) => foldedField(json, field, name)),
      ...fields.rest.flatMap((field) => foldedField(json, field)),
    ];
  }

  describe(offset: number): Omit<NotebookCell, "number"> {
    const field = this.fields.find(({ start, end }) => start <= offset && offset < end);
    const ahead = (): string => this.source.text.slice(0, this.source.indexAt(offset));
    const line = field?.key === "source" ? ahead().split(/\r\n?|\n/).length : undefined;
    return { id: this.id, type: this.type, field: field?.key, line };
  }
}

export function isValidCell(json: string): boolean {
  return cellIn(json, "") !== undefined;
}

/** Undefined unless the JSON is one valid cell. */
export function cellIn(json: string, language: string): Cell | undefined {
  try {
    return new Cell(json, language);
  } catch (error) {
    if (error instanceof Malformed || error instanceof ReviewError) return undefined;
    throw error;
  }
}

interface Attachment {
  name: string;
  field: Field;
}

function attachmentsIn(all?: Field): Attachment[] {
  const named = all && all.value.type !== "null" ? new Fields(all.value, '"attachments"').rest : [];
  return named.flatMap(({ key, value }) =>
    new Fields(value, "an attachment").rest.map((field) => ({ name: key, field })),
  );
}

/** Markdown names an attachment as in `![](attachment:chart.png)`, and may percent-encode it. */
function withPictures(piece: Piece, attachments: readonly Attachment[]): Piece {
  return restyled(piece, (html) =>
    html.replace(/ src="attachment:([^"]*)"/g, (attribute, written: string) => {
      const isNamed = ({ name }: Attachment): boolean =>
        [name, encodeURI(name.toWellFormed())].map(escapeWithQuotes).includes(written);
      const found = attachments.find((each) => isPicture(each.field) && isNamed(each));
      return found ? ` src="${escapeWithQuotes(addressOf(found.field))}"` : attribute;
    }),
  );
}
