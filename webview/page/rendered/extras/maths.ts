import katex from "katex";
import "katex/dist/katex.min.css";
import { provide } from "./provide";

const styles = document.createElement("link");
styles.rel = "stylesheet";
styles.href = new URL("maths.css", (document.currentScript as HTMLScriptElement).src).href;
document.head.append(styles);

provide((element, source) => {
  const displayMode = element.classList.contains("display");
  katex.render(source, element, { displayMode, throwOnError: false, strict: false });
});
