import type { VNode } from "preact";
import type { AskPlan, Option } from "../../../src/contract/panel/asking";
import { listOf, plural } from "../../../src/feedback/words";
import { Button, IconButton } from "../ui/Button";
import type { Asking } from "./asking";

/**
 * Says which agent will get which files. Its first control is Close, which takes the focus as it
 * opens, so that no stray key sends them.
 */
export function AskForm({ asking, hasUnsaved }: { asking: Asking; hasUnsaved: boolean }): VNode {
  const { offer, awaiting, isRevised } = asking;
  const { kinds = [], agents = [], choice = {}, plan, problem } = offer ?? {};
  const kind = kinds.find(({ id }) => id === choice.kind);
  const agent = agents.find(({ id }) => id === choice.agent);
  return (
    <div role="group" aria-label="Ask fresh reviewers">
      <div class="row">
        <strong>Ask fresh reviewers</strong>
        <IconButton
          icon="close"
          label="Close"
          class="icon actions"
          onClick={() => asking.close()}
        />
      </div>
      {kind && agent && (
        <>
          <Choice
            label="Review"
            options={kinds}
            chosen={kind}
            onChoose={(id) => asking.choose({ kind: id })}
          />
          <p class="landing">{kind.question}</p>
          <Choice
            label="Agent"
            options={agents}
            chosen={agent}
            onChoose={(id) => asking.choose({ agent: id })}
          />
        </>
      )}
      <div aria-live="polite">
        {awaiting === "offer" && <p class="landing">Working out what would be sent…</p>}
        {problem && <p>{problem}</p>}
        {plan && isRevised && <p>Nothing was sent, because this has changed since you saw it.</p>}
        {plan && agent && <Plan plan={plan} agent={agent} hasUnsaved={hasUnsaved} />}
      </div>
      {plan && agent && (
        <Button class="primary" once onClick={() => asking.start()}>
          {awaiting === "start" ? "Starting…" : `Ask ${agent.title}`}
        </Button>
      )}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  options: Option[];
  chosen: Option;
  onChoose: (id: string) => void;
}

function Choice({ label, options, chosen, onChoose }: ChoiceProps): VNode {
  return (
    <label class="row">
      <span>{label}</span>
      <select value={chosen.id} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
        {options.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface PlanProps {
  plan: AskPlan;
  agent: Option;
  hasUnsaved: boolean;
}

function Plan({ plan: { reviewers, files, copy }, agent, hasUnsaved }: PlanProps): VNode {
  const who = reviewers.length > 1 ? `, once for each of ${listOf(reviewers)}` : "";
  return (
    <>
      <p>
        {agent.title} will send {plural(files.length, "file")} to its model{who}:
      </p>
      <pre tabIndex={0} role="group" aria-label="Files to send">
        {files.join("\n")}
      </pre>
      {copy && <p>A reviewer can also read a copy of the project's other files.</p>}
      {hasUnsaved && <p>Reviewers read what is on disk, without your unsaved changes.</p>}
      <p class="landing">This uses your own account. No file is changed.</p>
    </>
  );
}
