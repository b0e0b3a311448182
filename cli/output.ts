/** Resolves once the system has taken all of it, so that a delivery is confirmed only then. */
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

export function tell(words: string): void {
  process.stderr.write(`${words}\n`);
}
