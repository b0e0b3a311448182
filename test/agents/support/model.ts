import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";

/** A model that a test plays, one step at a time. Each step resolves with what it is told next. */
export class ScriptedModel {
  /** The body of the last request, with the system prompt and the tools. */
  request;
  /** If set, this answers every request at once: with a step, or with an HTTP `status` and `message`. */
  script;
  /** The bodies of the requests that `script` answered. */
  readonly requests = [];
  private readonly waiting = [];
  private response;
  private answers = 0;
  private readonly server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    if (this.script && !request.url.includes("count")) return this.play(body, response);
    // A request with no tools is a side call, such as for the title of the conversation.
    if (body.tools?.length && !request.url.includes("count")) this.waiting.push({ body, response });
    else this.stream(response, { text: "{}" });
  });

  constructor(private readonly wire) {}

  async listen() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.server.address().port}`;
  }

  /** Whether the agent has asked for a step that the test has not taken up. */
  get isAsked() {
    return this.waiting.length > 0;
  }

  async told() {
    await expect
      .poll(() => this.isAsked, { message: "The agent calls its model", intervals: [20] })
      .toBe(true);
    ({ body: this.request, response: this.response } = this.waiting.shift());
    return this.wire.told(this.request);
  }

  /** Takes a step without waiting for what comes of it. */
  start(tool, input = {}) {
    this.stream(this.response, { tool, input });
  }

  call(tool, input) {
    this.start(tool, input);
    return this.told();
  }

  endTurn(text) {
    this.stream(this.response, { text });
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  private play(body, response) {
    this.requests.push(body);
    const { status, message, ...step } = this.script(this.wire.told(body), body);
    if (!status) return this.stream(response, step);
    response.writeHead(status, { "Content-Type": "application/json", "Retry-After": "0" });
    response.end(JSON.stringify({ type: "error", error: { code: status, message } }));
  }

  private stream(response, step) {
    response.setHeader("Content-Type", "text/event-stream");
    for (const event of this.wire.events(step, ++this.answers))
      response.write(
        `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
    response.end();
  }
}
