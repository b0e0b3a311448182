import { constants, copyFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import type { ReviewService } from "../../reviews/reviewService";

/** The person's own copy of the example, which an agent may change. */
export function exampleFile(context: vscode.ExtensionContext): string {
  const folder = join(context.globalStorageUri.fsPath, "example");
  const file = join(folder, "plan.md");
  if (existsSync(file)) return file;
  mkdirSync(folder, { recursive: true });
  copyFileSync(context.asAbsolutePath("media/example/plan.md"), file, constants.COPYFILE_EXCL);
  return file;
}

/** Ticks off each step of the walkthrough when it happens in any review. */
export function followFirstSteps(service: ReviewService): () => void {
  const seen = new Map<string, number>();
  return service.changed.listen(() => {
    for (const { id, review } of service.sessions) {
      const steps = {
        commented: review.comments.filter(({ feedback }) => feedback).length,
        sent: review.batches.length,
        delivered: review.batches.filter(({ deliveredAt }) => deliveredAt).length,
      };
      for (const [step, count] of Object.entries(steps)) {
        if (count > (seen.get(id + step) ?? 0)) void pulse(`docReview.${step}`);
        seen.set(id + step, count);
      }
    }
  });
}

/**
 * Turns a context key on and off. A key that is already on when the walkthrough opens never ticks
 * its step.
 */
async function pulse(context: string): Promise<void> {
  await vscode.commands.executeCommand("setContext", context, true);
  await vscode.commands.executeCommand("setContext", context, false);
}
