/** The format of `asked.json`, which is written once, before the reviewers start. */
import * as z from "zod/mini";
import { STORE_FORMAT } from "../../common/version";

export const askedReview = z.object({
  format: z.literal(STORE_FORMAT),
  target: z.string(),
  kind: z.string(),
  /** What the person chose it by, such as "Cold read". */
  title: z.string(),
  agent: z.string(),
  askedAt: z.string(),
  /** By path, the hash of each file that the reviewers were given. */
  files: z.record(z.string(), z.string()),
});
export type AskedReview = z.infer<typeof askedReview>;
