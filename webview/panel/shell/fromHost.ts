import { ASKING_ITEM } from "../asking/asking";
import type { HostEvent } from "../connection/reviewClient";
import type { Parts } from "./parts";

/** Passes a message from the host to the part that deals with it. */
export function onHostMessage(parts: Parts, message: HostEvent): void {
  const { links, drawer, notices, decisions, changes, frame, screenshots } = parts;
  switch (message.type) {
    case "showItem":
      return message.open ? links.showAndOpen(message.id) : links.showOnPage(message.id);
    case "finish":
      if (message.how === "send") drawer.setOpen(true);
      return parts.finishing.request(message.how);
    case "unseen":
      drawer.closeIfCoveringPage();
      return changes.show(message.since);
    case "notice":
      return notices.show(message.message);
    case "decided":
      return decisions.stored(message.key);
    case "asking":
      if (parts.asking.state.running && !message.state.running && !drawer.isOpen)
        notices.show("The fresh reviewers have stopped. Their outcome is under Comments.");
      return parts.asking.received(message.state);
    case "offer":
      return parts.asking.offered(message.turn, message.offer);
    case "showOffer":
      drawer.setOpen(true);
      parts.asking.open();
      return parts.focus.toItem(ASKING_ITEM);
    case "changes":
      return changes.received(message.changes);
    case "files":
      return parts.files.received(message);
    case "patch":
      return frame.expectPatch(message.patch);
    case "follow":
      if (message.file === frame.file) frame.command(message);
      return;
    case "reveal":
    case "revealLines":
      return frame.command(message);
    case "goTo":
      return frame.load(message.url);
    case "image":
      return screenshots.loaded(message.name, message.base64);
    case "imageKept": {
      const { name: image, error } = message;
      if (screenshots.saved(image, error)) return;
      if (error) return notices.show(error);
      return frame.command({ type: "act", action: { name: "image", image } });
    }
    case "clipboard":
      return frame.command({ type: "paste", text: message.text });
  }
}
