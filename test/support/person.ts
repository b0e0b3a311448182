import { expect } from "@playwright/test";
import WebSocket from "ws";
import { randomId } from "../../src/common/ids";
import { ReviewClient } from "../../webview/panel/connection/reviewClient";
import { SavedState } from "../../webview/panel/connection/savedState";

/** The panel's own client and outbox on a socket, for tests of delivery that need no page. */
export class Person {
  readonly client;
  /** The ids of the batches that the host has confirmed, in order. */
  readonly confirmed = [];
  readonly notices = [];
  /** By type, the last message of the host. */
  readonly last = {};
  private socket;
  private heard;
  private gone = false;

  constructor(url) {
    const { host, search } = new URL(url);
    const sends = new Map();
    const connect = (events) => {
      this.socket = new WebSocket(`ws://${host}/socket${search}`)
        .on("open", () => events.opened())
        .on("error", () => undefined)
        .on("message", (data) => {
          const message = JSON.parse(data);
          const batchId = !message.error && sends.get(message.requestId);
          if (batchId && !this.confirmed.includes(batchId)) this.confirmed.push(batchId);
          this.last[message.type] = message;
          events.message(message);
        })
        .on("close", () => {
          events.closed();
          setTimeout(() => this.gone || connect(events), 50);
        });
    };
    const transport = {
      start: connect,
      post: (message) => {
        if (message.change?.type === "send") sends.set(message.requestId, message.change.batchId);
        if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
      },
      load: () => null,
      save: () => undefined,
    };
    this.client = new ReviewClient(transport, new SavedState(transport, ""), {
      changed() {},
      connectionChanged() {},
      message: (message) => {
        if (message.type === "notice") this.notices.push(message.message);
        this.heard?.(message);
      },
    });
    this.client.start();
  }

  get view() {
    return this.client.view;
  }

  /** The view shows a change at once, so only this says that the host has it. */
  get isConfirmed() {
    return this.client.outbox.changes.length === 0;
  }

  /** Answers with what the host says to it. With `types`, other messages are passed over. */
  ask(message, types?) {
    return new Promise((resolve) => {
      this.heard = (heard) => (types?.includes(heard.type) ?? true) && resolve(heard);
      this.client.ask(message);
    });
  }

  until(condition, timeout = 10_000) {
    return expect.poll(condition, { intervals: [10], timeout }).toBeTruthy();
  }

  /** Comments on the first block of the target. */
  comment(text) {
    const id = randomId("c");
    this.client.change({ type: "start", id, file: this.view.target, pick: this.pick(0) });
    this.client.change({ type: "save", id, text });
  }

  /** Types over the first block of the target, which is a paragraph. */
  retype(from, to) {
    const [id, pin, file] = [randomId("e"), randomId("p"), this.view.target];
    const [before, after] = [from, to].map((text) => [
      { open: "p", attributes: {} },
      { text },
      { close: "p" },
    ]);
    const pins = { [pin]: this.pick(1) };
    const put = [{ id, group: id, file, from: pin, to: null, before, after }];
    this.client.change({ type: "edit", file, pins, put, drop: [] });
  }

  /** Element 0 is the first block, and element 1 is its paragraph. */
  private pick(element) {
    const anchor = { prefix: "", quote: "Some words", suffix: "", selector: "p" };
    const subject = { kind: "element", section: "", anchor };
    return { revision: this.view.page.revision, subject, place: { block: 0, element } };
  }

  /** Presses Send or Approve, and answers with the batch's id. */
  press(note, { approving = false } = {}) {
    const batchId = randomId("b");
    const { target: file, page } = this.view;
    const approval = approving ? { approves: { file, revision: page.revision } } : {};
    this.client.change({ type: "note", text: note });
    this.client.change({ type: "send", batchId, offPage: [], held: [], ...approval });
    return batchId;
  }

  async send(note) {
    const batchId = this.press(note);
    await this.until(() => this.confirmed.includes(batchId));
    return batchId;
  }

  /** With a note or anything else unsent, these are the notes of the approval. */
  approve(note = "") {
    this.press(note, { approving: true });
    return this.until(() => this.isConfirmed);
  }

  leave() {
    this.gone = true;
    this.socket.terminate();
  }
}
