/** Rewrites what Word and Google Docs put on the clipboard as the plain HTML that it stands for. */

const WORD_STYLES = { MsoTitle: "h1", MsoQuote: "blockquote", MsoIntenseQuote: "blockquote" };

const styleOf = (element: Element): string => element.getAttribute("style") ?? "";

export function rewriteWordProcessorMarkup(page: Document): void {
  for (const [name, tag] of Object.entries(WORD_STYLES)) {
    for (const paragraph of page.querySelectorAll(`p.${name}`)) {
      const block = page.createElement(tag);
      block.append(...paragraph.childNodes);
      paragraph.replaceWith(block);
    }
  }
  for (const block of page.querySelectorAll("[style*=mso-list]:not(li, span)")) wordItem(block);
  // Word for the web has a list for each item, and Google Docs a picture for each checkbox.
  for (const item of page.querySelectorAll("li[data-aria-level]"))
    item.setAttribute("aria-level", item.getAttribute("data-aria-level") ?? "");
  for (const item of page.querySelectorAll("li[role=checkbox]")) {
    const box = Object.assign(page.createElement("input"), { type: "checkbox" });
    box.defaultChecked = item.getAttribute("aria-checked") === "true";
    item.querySelector(":scope > img")?.remove();
    (item.querySelector(":scope > p") ?? item).prepend(box);
  }
}

/** Word writes an item as a paragraph with its level in a style, and its bullet or number as text. */
function wordItem(block: Element): void {
  const level = /mso-list:\s*l\d+\s+level(\d)/.exec(styleOf(block))?.[1];
  if (!level) return;
  const marker = [...block.querySelectorAll("span")].find((span) =>
    /mso-list:\s*Ignore/i.test(styleOf(span)),
  );
  const label = marker?.textContent.trim() ?? "";
  marker?.remove();
  if (!block.matches("p")) return block.prepend(label && `${label} `);
  const page = block.ownerDocument;
  const list = page.createElement(/^\(?\w+[.)]|^\d/.test(label) ? "ol" : "ul");
  if (/^\d+[.)]$/.test(label)) list.setAttribute("start", label.slice(0, -1));
  const item = list.appendChild(page.createElement("li"));
  item.setAttribute("aria-level", level);
  item.append(...block.childNodes);
  block.replaceWith(list);
}
