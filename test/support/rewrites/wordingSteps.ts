/** Steps that change the words of a block, or which paragraph they are in. */
import { ofKind, paragraph, passagesOf, shown, spelled } from "./model";
import type { Block, Passage, Spelling } from "./model";
import { sentence, vocabulary } from "./plan";
import { choosePassage, excerpt, type Draft, type Step } from "./step";

/** Header cells are left alone, because they are what tells columns apart. */
function rewordable(blocks: Block[], fewestWords: number): Passage[] {
  return blocks
    .flatMap((block) => {
      if (block.kind === "table") return block.rows.slice(1).flatMap(({ cells }) => cells);
      return block.kind === "code" ? [] : passagesOf(block);
    })
    .filter(({ words }) => words.length >= fewestWords);
}

/** The index of the first word of each sentence but the first. */
function sentenceStarts({ words }: Passage): number[] {
  return [...words.keys()].filter(
    (index) =>
      index > 0 && /[.!?]$/.test(shown(words[index - 1])) && /^\p{Lu}/u.test(words[index].text),
  );
}

const hasSentences = (passage: Passage) => sentenceStarts(passage).length > 0;

/**
 * Declines an edit that repeats a word in or next to it: after "the a the" becomes "the",
 * nobody can say which one stayed.
 */
function replaceWords(target: Passage, start: number, count: number, added: Spelling[]) {
  const { words } = target;
  const removed = words.slice(start, start + count);
  const context = [words[start - 1], words[start + count]].filter(Boolean).map(shown);
  const edges = [removed[0], removed.at(-1), added[0], added.at(-1)];
  if (edges.some((word) => word && context.includes(shown(word)))) return undefined;
  if (added.some((word) => removed.map(shown).includes(shown(word)))) return undefined;

  const { home } = words[Math.min(start, words.length - 1)];
  const fresh = added.map((word) => ({ ...word, home }));
  const description = `in ${excerpt(target)}, ${excerpt({ id: 0, words: removed })} became`;
  target.words = [...words.slice(0, start), ...fresh, ...words.slice(start + count)];
  return `${description} ${excerpt({ id: 0, words: fresh })}`;
}

function fewWords({ random }: Draft): Spelling[] {
  return random.several(1, 3, () => ({ text: random.pick(vocabulary) }));
}

export const wordingSteps: Record<string, Step> = {
  "replace words"(draft) {
    const target = choosePassage(draft, rewordable(draft.blocks, 1));
    if (!target) return undefined;
    const count = draft.random.between(1, Math.min(3, Math.ceil(target.words.length / 3)));
    const start = draft.random.between(0, target.words.length - count);
    return replaceWords(target, start, count, fewWords(draft));
  },
  "add words"(draft) {
    const target = choosePassage(draft, rewordable(draft.blocks, 1));
    if (!target) return undefined;
    return replaceWords(target, draft.random.between(0, target.words.length), 0, fewWords(draft));
  },
  "drop words"(draft) {
    const target = choosePassage(draft, rewordable(draft.blocks, 5));
    if (!target) return undefined;
    const count = draft.random.between(1, 3);
    return replaceWords(target, draft.random.between(0, target.words.length - count), count, []);
  },
  "add sentence"(draft) {
    const target = choosePassage(draft, rewordable(draft.blocks, 7));
    if (!target) return undefined;
    const start = draft.random.pick([0, ...sentenceStarts(target), target.words.length]);
    return replaceWords(target, start, 0, sentence(draft.random));
  },
  "drop sentence": (draft) => replaceSentence(draft, []),
  "replace sentence": (draft) => replaceSentence(draft, sentence(draft.random)),
  "fill in TBD"(draft) {
    const indexIn = ({ words }: Passage) => words.findIndex(({ text }) => text === "TBD");
    const open = rewordable(draft.blocks, 1).filter((passage) => indexIn(passage) >= 0);
    const target = choosePassage(draft, open);
    const answer = draft.random.pick(["Alice", "Carol", "Platform team", "Yes", "Next quarter"]);
    return target && replaceWords(target, indexIn(target), 1, spelled(answer));
  },
  "change code line"(draft) {
    const { blocks, random } = draft;
    const code = choosePassage(draft, ofKind(blocks, "code"));
    if (!code) return undefined;
    const index = random.between(0, code.words.length - 1);
    const added = fewWords(draft);
    added[0] = { ...added[0], gap: code.words[index].gap };
    return replaceWords(code, index, 1, added);
  },
  "split paragraph"(draft) {
    const { blocks, random } = draft;
    const first = choosePassage(draft, ofKind(blocks, "paragraph").filter(hasSentences));
    if (!first) return undefined;
    const cut = random.pick(sentenceStarts(first));
    const second = { ...paragraph([]), words: first.words.slice(cut) };
    first.words = first.words.slice(0, cut);
    blocks.splice(blocks.indexOf(first) + 1, 0, second);
    draft.handled.add(second.id);
    return `before ${excerpt(second)}`;
  },
  "join paragraphs"(draft) {
    const { blocks } = draft;
    const followed = ofKind(blocks, "paragraph").filter(
      (block) => blocks[blocks.indexOf(block) + 1]?.kind === "paragraph",
    );
    const first = choosePassage(draft, followed);
    if (!first) return undefined;
    const [second] = blocks.splice(blocks.indexOf(first) + 1, 1).flatMap(passagesOf);
    const description = `${excerpt(first)} and ${excerpt(second)}`;
    first.words = [...first.words, ...second.words];
    return description;
  },
};

function replaceSentence(draft: Draft, added: Spelling[]) {
  const target = choosePassage(draft, rewordable(draft.blocks, 7).filter(hasSentences));
  if (!target) return undefined;
  const bounds = [0, ...sentenceStarts(target), target.words.length];
  const index = draft.random.between(0, bounds.length - 2);
  return replaceWords(target, bounds[index], bounds[index + 1] - bounds[index], added);
}
