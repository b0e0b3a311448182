import { constants, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import type { ReviewService } from "../review/reviewService";

/** The person's own copy of the example, which an agent may change. */
export function exampleFile(context: vscode.ExtensionContext): string {
  const folder = join(context.globalStorageUri.fsPath, "example");
  const file = join(folder, "plan.md");
  if (existsSync(file)) return file;
  mkdirSync(folder, { recursive: true });
  copyFileSync(context.asAbsolutePath("media/example/plan.md"), file, constants.COPYFILE_EXCL);
  return file;
}

/** Ticks the walkthrough's steps when they have really happened, in any review. */
export function followFirstSteps(service: ReviewService): () => void {
  const reached = new Set<string>();
  return service.changed.listen(() => {
    for (const { review } of service.sessions) {
      const steps = {
        commented: review.comments.some(({ feedback }) => feedback),
        sent: review.batches.length > 0,
        delivered: review.batches.some(({ deliveredAt }) => deliveredAt),
      };
      for (const [step, done] of Object.entries(steps)) {
        if (!done || reached.has(step)) continue;
        reached.add(step);
        void vscode.commands.executeCommand("setContext", `docReview.${step}`, true);
      }
    }
  });
}
