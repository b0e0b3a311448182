import { fileTypeNames } from "../../src/documents/formats/fileTypes";

export const HELP = `doc-review: a person reviews your output, and you get their feedback as JSON.

  doc-review <target> [--browser] [--no-open]  Open a review
  doc-review diff [--base ref] [--browser] [--no-open]
                                               Open a review of this branch's whole Git change
  doc-review poll <target> [--ack [batch_id]] [--timeout seconds]
                                               Wait for feedback (600 s unless told)
  doc-review apply <target> [--batch id] [--dry-run]
                                               Write a batch's edits into their files
  doc-review changes <target> [--batch id]     Say what is done, not done and changed unasked
  doc-review reply <target> <item_id> --as done|answered|declined [--text t] [--at file:line]
  doc-review reply <target> --file -           Answer, decline or report one item, or a JSON list
  doc-review status <target>                   Say whether feedback is waiting, at once
  doc-review list                              List all reviews
  doc-review forget <target> [--force]         Delete a review
  doc-review stop                              End the browser host
  doc-review setup [--global]                  Install the skills, in this project or for all
  doc-review setup --agent claude|codex|copilot|gemini|cursor [--global] [--remove]
                                               Install one agent's skills, MCP server and hooks
  doc-review hook <agent>                      Answer an agent's hook, whose event is on stdin
  doc-review doctor                            Check hosts, stores, agents and PATH
  doc-review mcp [--project folder]...         Serve the loop and the reviews as MCP tools
  doc-review --help | --version

Reviews that an agent runs. Each lists its own verbs with --help:
  doc-review cold-read …   Could a newcomer act on this document?
  doc-review viewpoint …   Review and repair from one angle, until it is quiet
  doc-review goldfish …    Several fresh readers on planning documents
  doc-review change …      Review a Git change once, and gate its commit, push and release
To have an agent that you have installed do the reviewing, in one step:
  doc-review cold-read run plan.md --with claude|codex|copilot|gemini

A target is a ${fileTypeNames("or")} file, any other text file, a folder, a localhost URL,
or the word diff.
Each command prints one JSON object. Do what its next_step says.
`;
