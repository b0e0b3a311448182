/** For HTML from the host, which has no script in it. It may be a list item, a row or a cell. */
export function parseHtml(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}
