import type { VNode } from "preact";
import type { AgentState } from "../../../src/contract/agent/agentState";
import { unsentCount } from "../../../src/feedback/draftList";
import { AGENT_STATE_NAMES } from "../../../src/feedback/labels";
import { plural, timeSince } from "../../../src/feedback/words";
import { PageWidthSelect } from "../page/PageWidthSelect";
import { countMissedEdits } from "../rounds/rounds";
import { Button, IconButton, keepFocus } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { ALT_MODIFIERS, MODIFIER } from "../ui/keys";
import { setEditMode } from "./mode";
import type { Parts } from "./parts";

export function Toolbar({ parts }: { parts: Parts }): VNode {
  const { client, changes, pageWidth, focus } = parts;
  const { view } = client;
  const page = parts.frame.isElsewhere ? undefined : view?.page;
  // Only HTML and apps run scripts, and only they can be designed for a phone.
  const hasOwnLayout = view?.page.runsScripts === true;
  return (
    <div class="toolbar">
      <div class="modes" role="group" aria-label="Mode" ref={focus.modes}>
        <ModeButtons parts={parts} />
      </div>
      {!view?.collection && <HistoryButtons parts={parts} />}
      <h1 class="name" title={page?.file}>
        {page ? view?.files[page.file]?.name : "Doc Review"}
      </h1>
      <ReadingButtons parts={parts} />
      {!changes.isPermanent && Boolean(view?.rounds || client.approval) && (
        <IconButton
          icon="gitCompare"
          label="Changes"
          title="Changes since you last sent"
          aria-pressed={changes.isOn}
          onClick={() => (changes.isOn ? changes.hide() : changes.show())}
        />
      )}
      {(hasOwnLayout || pageWidth.device) && <PageWidthSelect pageWidth={pageWidth} />}
      <AgentStatus agent={view?.agent ?? { state: "not-listening" }} />
      <DrawerButton parts={parts} />
    </div>
  );
}

function ModeButtons({ parts }: { parts: Parts }): VNode {
  const { editing, focus } = parts;
  const choose = (isEditing: boolean): void => {
    setEditMode(parts, isEditing);
    focus.toPage();
  };
  return (
    <>
      <Button
        class="quiet"
        aria-pressed={!editing.active}
        onMouseDown={keepFocus}
        onClick={() => choose(false)}
      >
        View
      </Button>
      <Button
        class="quiet"
        aria-pressed={editing.active}
        onMouseDown={keepFocus}
        onClick={() => choose(true)}
      >
        Edit
      </Button>
    </>
  );
}

function HistoryButtons({ parts: { pageHistory, frame } }: { parts: Parts }): VNode | null {
  const [canGoBack, canGoForward] = [pageHistory.canGo(-1), pageHistory.canGo(1)];
  if (!canGoBack && !canGoForward) return null;
  return (
    <>
      <IconButton
        icon="chevronLeft"
        label="Back"
        disabled={!canGoBack}
        onClick={() => frame.go(-1)}
      />
      <IconButton
        icon="chevronRight"
        label="Forward"
        class="icon forward"
        disabled={!canGoForward}
        onClick={() => frame.go(1)}
      />
    </>
  );
}

function ReadingButtons({ parts: { outline, find, frame } }: { parts: Parts }): VNode {
  return (
    <>
      {outline.hasHeadings && (
        <IconButton
          icon="listSelection"
          label="Outline"
          title={`Outline (${ALT_MODIFIERS}+O)`}
          aria-controls={outline.isOpen ? "outline" : undefined}
          aria-expanded={outline.isOpen}
          // Enter or Space gives a click with no count, and the list is many Tabs away.
          onClick={({ detail }) =>
            outline.isOpen || detail ? outline.setOpen(!outline.isOpen) : outline.focus()
          }
        />
      )}
      {frame.file !== null && (
        <IconButton
          icon="search"
          label="Find"
          title={`Find (${MODIFIER}+F)`}
          aria-expanded={find.isOpen}
          onClick={() => (find.isOpen ? find.close() : find.open())}
        />
      )}
    </>
  );
}

function AgentStatus({ agent }: { agent: AgentState }): VNode {
  return (
    <>
      <span role="status" class="agent" data-state={agent.state}>
        {AGENT_STATE_NAMES[agent.state]}
      </span>
      <span class="age">{agent.state === "working" && `for ${timeSince(agent.since)}`}</span>
    </>
  );
}

function DrawerButton({ parts: { client, drawer, rounds, focus } }: { parts: Parts }): VNode {
  const unsent = client.view ? unsentCount(client.view) : 0;
  const missed = countMissedEdits(rounds.all);
  const warning = `${plural(missed, "edit is", "edits are")} not in the file as you typed`;
  return (
    <Button
      class="quiet drawer-button"
      title={missed > 0 ? warning : "Comments"}
      aria-controls="drawer"
      aria-expanded={drawer.isOpen}
      ref={focus.drawerButton}
      onClick={() => drawer.setOpen(!drawer.isOpen)}
    >
      <Icon name="commentDiscussion" />
      Comments
      {unsent > 0 && <span class="badge">{unsent}</span>}
      {missed > 0 && <Icon name="warning" />}
    </Button>
  );
}
