import { expect, sendAndPoll, test } from "./fixtures";

const MARKDOWN = "# Café\n\n- one\n- the **bold** plan 😀\n";
const HTML = "<h1>Café</h1>\n<ul><li>one\n<li>\nthe <b>bold</b> plan 😀</ul>\n";
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

const AS_SAVED = {
  "BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "UTF-16 LE": utf16,
  "UTF-16 BE": (text) => utf16(text).swap16(),
};

for (const [text, names] of [
  [MARKDOWN, ["clean.md", "UPPER.MD", "100% #1.markdown", "a%20b.mdx"]],
  [HTML, ["clean.html", "UPPER.HTML", "100% #1.htm", "a%20b.Htm"]],
]) {
  test(`a file as people save it gives the same batch as ${names[0]}`, async ({
    review,
    project,
  }) => {
    const saves = [(clean) => clean, ...Object.values(AS_SAVED)];
    const seen = [];
    for (const [index, name] of names.entries()) {
      const panel = await review(name, saves[index](text));
      await panel.comment("bold plan", "Here.");
      const [{ file, comments }] = (await sendAndPoll(panel, project, name)).pages;
      expect(file).toBe(project.path(name));
      const { quote, section, source } = comments[0];
      seen.push({ quote, section, source: { ...source, file: "" } });
    }
    expect(seen[0]).toMatchObject({ section: "Café", source: { line: 4, precision: "exact" } });
    expect(seen).toEqual(names.map(() => seen[0]));
  });
}

test("an empty file says so, takes a note, and shows its text when that comes", async ({
  review,
  project,
}) => {
  for (const name of ["empty.md", "empty.html"]) {
    const panel = await review(name, "");
    await expect(panel.ui.getByText("This file is empty.")).toBeVisible();
    await panel.send("Write it.");
    expect(await project.cli("poll", name)).toMatchObject({ overall_note: "Write it." });
    project.write(name, "Written.");
    await panel.comment("Written", "Thanks.");
    await expect(panel.ui.getByText("This file is empty.")).toBeHidden();
  }
});

test("a file that cannot be read as text gets the cause", async ({ project }) => {
  for (const [bytes, code, cause] of [
    [Buffer.from(MARKDOWN, "utf16le"), "binary_file", "UTF-16 with no byte order mark"],
    [Buffer.from("Café au lait", "latin1"), "bad_encoding", "Save it as UTF-8"],
  ]) {
    project.write("a.md", bytes);
    const message = expect.stringContaining(cause);
    expect(await project.cli("a.md", "--no-open")).toMatchObject({ code, message });
  }
});

test("an image past the limit is refused, and the comment is kept", async ({ review }) => {
  const panel = await review("a.md", MARKDOWN);
  await panel.startComment("plan");
  await panel.composer.fill("See this.");
  await panel.composer.evaluate((field) => {
    const clipboardData = new DataTransfer();
    const bytes = new Uint8Array(10 * 2 ** 20 + 1);
    clipboardData.items.add(new File([bytes], "large.png", { type: "image/png" }));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(panel.ui.getByRole("alert")).toContainText("10 MB");
  await expect(panel.composer).toHaveValue("See this.");
  await expect(panel.ui.getByAltText("Screenshot")).toHaveCount(0);
});
