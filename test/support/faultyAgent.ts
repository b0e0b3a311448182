import { TURN_ENDS } from "./hookEvents";

/**
 * An agent whose commands may be killed at any moment. It gets batches by polling and from the hook
 * at its turn's end, answers each comment, acknowledges, and opens the review again after an approval.
 */
export class FaultyAgent {
  readonly received = new Map();
  /** The batches whose comments it has answered. */
  readonly handled = new Set();
  /** For each approval that it was told of, the last batch before it. */
  readonly approved = new Set();
  /** Batches that came again after it had acknowledged them. */
  readonly returned = [];
  readonly errors = [];
  byHook = 0;
  /** While this is set, and twice more, an agent with nothing to do ends turns and does not poll. */
  wantsRest = false;
  isResting = false;
  child;
  private readonly acknowledged = new Set();
  private stopped = false;
  private readonly finished;

  constructor(private readonly project) {
    this.finished = this.loop();
  }

  async stop() {
    this.stopped = true;
    this.child.kill("SIGKILL");
    await this.finished;
  }

  private async loop() {
    let ack;
    for (let turn = 0; !this.stopped; turn++) {
      // A bare --ack is for an agent that has lost track of the id.
      const flags = ack ? ["--ack", ack] : turn % 2 ? ["--ack"] : [];
      const reply = await this.run([
        "poll",
        "a.md",
        ...flags,
        "--timeout",
        this.wantsRest ? "0" : "1",
      ]);
      if (!reply) continue;
      if (ack) this.acknowledged.add(ack);
      const batch = reply.batch_id
        ? reply
        : this.wantsRest && reply.status === "timeout" && (await this.rest());
      ack = batch ? await this.handle(batch) : undefined;
      if (reply.status === "closed" && reply.verdict === "approved") {
        const last = [...this.received.keys()].at(-1);
        await this.runUntilDone(["a.md", "--no-open"]);
        this.approved.add(last);
      }
    }
  }

  private async rest() {
    const event = TURN_ENDS.claude.event(this.project.folder, "one", false);
    this.isResting = true;
    let json;
    for (let left = 2; left > 0 && !json && !this.stopped; left -= Number(!this.wantsRest)) {
      const { reason = "" } = (await this.run(["hook", "claude"], event)) ?? {};
      [json] = /^\{.*/m.exec(reason) ?? [];
    }
    this.isResting = false;
    if (json) this.byHook++;
    return json && JSON.parse(json);
  }

  private async handle(batch) {
    const { batch_id, pages } = batch;
    if (this.acknowledged.has(batch_id)) this.returned.push(batch_id);
    this.received.set(batch_id, batch);
    const replies = pages
      .flatMap(({ comments }) => comments)
      .map(({ id, feedback }) => ({ id, as: "answered", text: `On ${feedback}` }));
    if (replies.length > 0) await this.runUntilDone(["reply", "a.md", "--file", "-"], replies);
    this.handled.add(batch_id);
    return batch_id;
  }

  private async runUntilDone(args, input?) {
    while (!this.stopped && !(await this.run(args, input)));
  }

  /** What the command printed. Undefined if it was killed first, or failed. */
  private async run(args, input?) {
    const { child, done } = this.project.start(...args);
    this.child = child;
    child.stdin.on("error", () => undefined).end(JSON.stringify(input));
    const { stdout } = await done;
    if (!stdout.endsWith("\n")) return undefined;
    const reply = JSON.parse(stdout);
    if (reply.status !== "error") return reply;
    this.errors.push({ args, ...reply });
  }
}
