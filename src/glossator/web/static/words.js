// Finds words in texts. Offsets here are JavaScript's own.

const LETTER = /[\p{L}\p{N}]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const joins = (character = " ") => LETTER.test(character) && !UNSPACED.test(character);

/** Where a word stands in a text, other than inside a longer word. */
export function occurrences(text, word) {
  const found = [];
  for (let at = text.indexOf(word); word && at >= 0; at = text.indexOf(word, at + 1)) {
    if (!joins(text[at - 1]) && !joins(text[at + word.length])) found.push(at);
  }
  return found;
}

/** Finds a word again in a text that has changed: the occurrence whose surroundings are most as they were. */
export function relocate({ before, word, after }, text) {
  const agreement = (at) => {
    let [left, right] = [0, 0];
    while (left < before.length && before.at(-1 - left) === text[at - 1 - left]) left++;
    while (right < after.length && after[right] === text[at + word.length + right]) right++;
    return left + right;
  };
  return occurrences(text, word).toSorted((one, other) => agreement(other) - agreement(one))[0];
}

/** For searching: without case, accents, spaces and hyphens. */
export function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Pd}\s]/gu, "");
}
