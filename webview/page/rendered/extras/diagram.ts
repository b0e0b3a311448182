import mermaid from "mermaid";
import { messageOf } from "../../../../src/common/errors";
import { isDark } from "../theme";
import { provide } from "./provide";

let drawn = 0;

provide(async (element, source) => {
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: isDark() ? "dark" : "default",
  });
  try {
    element.innerHTML = (await mermaid.render(`diagram-${++drawn}`, source)).svg;
  } catch (error) {
    element.textContent = `${source}\n\nThis diagram cannot be drawn. ${messageOf(error)}`;
  }
});
