/** The script that the page server injects ahead of a page's own. */
import type { PageCommand } from "../../src/contract/pageMessages";
import { prepareApp } from "./app/app";
import { connect } from "./channel";
import { applyTheme } from "./markdown/theme";
import { ReviewedPage } from "./reviewedPage";
import { currentFile, identity } from "./served";
import { standInForDeniedStorage } from "./storage";

standInForDeniedStorage();
if (identity.kind === "app") prepareApp();

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
let page: Promise<ReviewedPage> | undefined;

const post = connect(currentFile(), (command: PageCommand) => {
  // The theme cannot wait for a long document to be parsed, since its top is already showing.
  if (command.type === "theme" && identity.kind === "markdown") applyTheme(command.theme);
  if (command.type === "setUp") page = parsed.then(() => new ReviewedPage(post, command));
  else void page?.then((ready) => ready.obey(command));
});
