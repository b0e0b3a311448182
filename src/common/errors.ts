/** A failure that a person or an agent can act on. The message names the cause and the way out. */
export class ReviewError extends Error {
  override readonly name = "ReviewError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export interface ErrorReply {
  status: "error";
  code: string;
  message: string;
}

export function errorReply(error: unknown): ErrorReply {
  // Compares by name, because each of the CLI's bundles has its own copy of this class.
  const known = error instanceof Error && error.name === "ReviewError";
  const code = known ? (error as ReviewError).code : "unexpected";
  return { status: "error", code, message: messageOf(error) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether an error has one of these codes: a system's, such as `ENOENT`, or our own. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
