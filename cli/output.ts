/** Resolves once all of it is written, so that a batch is not marked as delivered too early. */
export function printJson(value: object): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.once("error", reject);
    process.stdout.write(toJson(value), (error) => {
      if (error) return reject(error);
      process.stdout.off("error", reject);
      resolve();
    });
  });
}

export function toJson(value: object): string {
  return `${JSON.stringify(value)}\n`;
}

/** Words for a person go to stderr, so that stdout holds only the JSON. */
export function tell(words: string): void {
  process.stderr.write(`${words}\n`);
}
