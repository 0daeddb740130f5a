/** Before a line of text, after a full stop and spaces, or between a full stop and a letter. */
const SENTENCE_START = /(?<=\n)(?=.*\S)|(?=\S)(?<=[.!?][^\S\n]+)|(?<=[.!?])(?=\p{L})/u;

function trimmedSentences(text: string): string[] {
  return text.split(SENTENCE_START).map((sentence) => sentence.trim());
}

/** The sentences that an edit added or changed. */
export function sentencesAdded(proposed: string, edited: string): string[] {
  const before = new Set(trimmedSentences(proposed));
  return trimmedSentences(edited).filter((sentence) => sentence !== '' && !before.has(sentence));
}

/** The part of a hypothesis that is among the sentences that the expert has `written`, spaced as it stands. */
export function expertWords(hypothesis: string, written: string[]): string {
  const own = new Set(written);
  let words = '';
  for (const sentence of hypothesis.split(SENTENCE_START)) {
    if (own.has(sentence.trim())) words += sentence;
    // A gap must not run two sentences together.
    else if (/\S/.test(words.slice(-1))) words += ' ';
  }
  return words.trimEnd();
}
