/** An event with no payload: listeners read the state that changed. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  get hasListeners(): boolean {
    return this.listeners.size > 0;
  }

  /** Answers with the function that stops listening. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
