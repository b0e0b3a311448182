import * as z from "zod/mini";

/** It counts only for the revision of the ledger that the person was looking at. */
export const decided = z.object({
  revision: z.number(),
  decision: z.string(),
  action: z.string(),
  text: z.string(),
});
export type Decided = z.infer<typeof decided>;
