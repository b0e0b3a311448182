/**
 * An oracle for `apply` that shares no code with it. It runs in the browser, and lists each line
 * that some HTML shows, with the blocks around it. Without `html`, it reads the reviewed page.
 */
export function outlineOfPage(_root, html) {
  const root =
    html === undefined
      ? document.querySelector("main")
      : new DOMParser().parseFromString(html, "text/html").body;
  const NAMED = "ul, ol, li, blockquote, h1, h2, h3, h4, h5, h6, table, tr, td, th, pre, hr";
  const BREAKS = `${NAMED}, p, div, details, summary, dr-block, dl, dt, dd`;
  const MARKS = { strong: "b", b: "b", em: "i", i: "i", code: "code", s: "s", del: "s" };
  const lines = [];
  let line;
  const address = (url) =>
    decodeURIComponent(encodeURIComponent(url ?? "").replace(/%25([0-7][\dA-F])/gi, "%$1"));
  const add = (text, place, marks) => {
    if (!line) lines.push((line = { ...place, text: "", marks: "" }));
    for (const piece of text.split(/([ \t\r\n\u2005]+)/).filter(Boolean)) {
      const isSpace = /^[ \t\r\n\u2005]/.test(piece);
      const now = [...new Set(marks)].sort().join();
      if (!isSpace && now !== line.marks) line.text += `‹${(line.marks = now)}›`;
      if (!isSpace || /[^ \n]$/.test(line.text)) line.text += isSpace ? " " : piece;
    }
  };
  const visit = (node, place, marks) => {
    if (node.nodeType === Node.TEXT_NODE) return add(node.data, place, marks);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const tag = node.localName;
    if (tag === "br") return line && (line.text = `${line.text.trimEnd()}\n`);
    if (tag === "input") return add(node.hasAttribute("checked") ? "[x]" : "[ ]", place, marks);
    if (tag === "img") {
      const file = address(node.getAttribute("src")).replace(
        /.*(images\/|assets\/pasted-)(?=[\da-f]{10,}\.png$)/,
        "",
      );
      // A picture looks the same inside code and between two pieces of it.
      const around = marks.filter((mark) => mark !== "code");
      return add(`(picture ${file} ${node.getAttribute("width") ?? ""})`, place, around);
    }
    if (node.matches(BREAKS)) line = undefined;
    const name = /^t[dh]$/.test(tag)
      ? `cell${node.cellIndex}`
      : tag === "tr"
        ? `row${node.rowIndex}`
        : tag;
    const inner = {
      path: node.matches(NAMED) ? `${place.path}/${name}` : place.path,
      block: tag === "dr-block" ? node : place.block,
    };
    if (tag === "pre" || tag === "hr") {
      const code = (node.querySelector("code") ?? node).textContent.replace(/\n$/, "");
      // An emptied block is left out of the file, as an empty paragraph is.
      return lines.push({ ...inner, text: tag === "hr" ? "rule" : code && JSON.stringify(code) });
    }
    // The first line of an item has its bullet, which tells two items from one with two lines.
    const first = lines.length;
    const href = tag === "a" && address(node.getAttribute("href"));
    const isOwnAddress =
      href &&
      href.replace(/^mailto:|^http:\/\/(?=www)/, "") === address(node.textContent) &&
      /:|@/.test(href);
    const mark = MARKS[tag] ?? (href && !isOwnAddress && `link ${href}`);
    for (const child of node.childNodes) visit(child, inner, mark ? [...marks, mark] : marks);
    const opening = tag === "li" && lines.slice(first).find(({ text }) => text.trim());
    if (opening) opening.path += "•";
    if (node.matches(BREAKS)) line = undefined;
  };
  visit(root, { path: "" }, []);
  const blocks = [...root.querySelectorAll("dr-block")];
  return lines
    .map(({ path, text, block }) => ({ path, text: text.trim(), block: blocks.indexOf(block) }))
    .filter(({ text }) => text);
}
