import * as z from "zod/mini";

/**
 * A person's decision in an agent-run review. It is refused if the review is no longer at
 * `revision`.
 */
export const decided = z.object({
  revision: z.number(),
  decision: z.string(),
  action: z.string(),
  text: z.string(),
});
export type Decided = z.infer<typeof decided>;
