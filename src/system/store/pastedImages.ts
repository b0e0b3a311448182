import { join } from "node:path";
import { reviewHome } from "./home";

/** Not in a review's folder, so that a path given to an agent still works after the review moves. */
export function pastedImageFile(name: string): string {
  return join(reviewHome(), "images", name);
}
