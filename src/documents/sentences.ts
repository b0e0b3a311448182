let segmenter: Intl.Segmenter | undefined;

/** All of a text, cut after each sentence and the white space that follows it. */
export function splitSentences(text: string): string[] {
  const sentences = (segmenter ??= new Intl.Segmenter(undefined, { granularity: "sentence" }));
  // A line end always ends one. It goes by lines, since Node copies the whole text for each sentence.
  return text
    .split(/(?<=\n)/)
    .flatMap((line) => Array.from(sentences.segment(line), ({ segment }) => segment));
}
