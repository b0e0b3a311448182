/** Up to here an array is the smaller, since a typed one has a fixed cost. */
const MAX_PLAIN = 256;

/** A growing table of whole numbers, which takes a tenth of the memory of an object for each row. */
export class Rows<Column extends number> {
  length = 0;
  private cells: number[] | Int32Array = [];

  constructor(private readonly width: number) {}

  /** Answers with the number of the new row. */
  add(...values: number[]): number {
    const start = this.length * this.width;
    if (start >= MAX_PLAIN && start + this.width > this.cells.length) {
      const larger = new Int32Array(start * 2);
      larger.set(this.cells);
      this.cells = larger;
    }
    // Two stores, since one that has met both kinds of array is several times slower.
    const { cells } = this;
    for (let column = 0; column < this.width; column++) {
      if (Array.isArray(cells)) cells.push(values[column] as number);
      else cells[start + column] = values[column] as number;
    }
    return this.length++;
  }

  get(row: number, column: Column): number {
    return this.cells[row * this.width + column] as number;
  }

  set(row: number, column: Column, value: number): void {
    this.cells[row * this.width + column] = value;
  }

  /** A copy with the rows from `start` up to `end` replaced. */
  spliced(start: number, end: number, added: Rows<Column>): Rows<Column> {
    const { width, cells } = this;
    const copy = new Rows<Column>(width);
    copy.length = this.length - (end - start) + added.length;
    const joined = (copy.cells = new Int32Array(copy.length * width));
    const part = (from: number, to: number): ArrayLike<number> =>
      Array.isArray(cells) ? cells.slice(from, to) : cells.subarray(from, to);
    joined.set(part(0, start * width));
    joined.set(added.cells.slice(0, added.length * width), start * width);
    joined.set(part(end * width, this.length * width), (start + added.length) * width);
    return copy;
  }

  copy(): Rows<Column> {
    return this.spliced(0, 0, new Rows(this.width));
  }

  /** Adds `by` to a column, from a row on. */
  shift(column: Column, from: number, by: number): void {
    const { width, cells } = this;
    for (let at = from * width + column; at < this.length * width; at += width)
      cells[at] = (cells[at] as number) + by;
  }

  /** Gives back the room that was kept for more rows. */
  finish(): void {
    this.cells = this.cells.slice(0, this.length * this.width);
  }
}
