import { expect, test } from "./fixtures";

test("a page that has loaded before the panel's bundle still takes a comment", async ({
  review,
  context,
}) => {
  const pageLoaded = new Promise((resolve) =>
    context.on("request", async (request) => {
      if (!request.url().endsWith("/page.js")) return;
      await request.frame().waitForLoadState("load");
      resolve();
    }),
  );
  await context.route(/\/panel\.js\?/, (route) => pageLoaded.then(() => route.continue()));
  const panel = await review("a.md", "Some words to review.");
  await panel.comment("words", "Which?");
  await expect.poll(() => panel.highlights()).toEqual(["words"]);
});
