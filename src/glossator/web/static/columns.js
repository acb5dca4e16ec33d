// A text with a column of substitutes under each of its units.

import { h, percent, slice } from "./dom.js";

/** `onSwap` is given the unit's `word` with what stands `before` and `after` it, and the chosen substitute. */
export function columnTable(sentence, columns, words, method, onSwap) {
  const between = (start, end) => {
    const text = slice(sentence, start, end).trim();
    return /[\p{L}\p{N}]/u.test(text) && h("div.between", {}, text);
  };
  const cells = columns.map((column, number) => {
    const best = column.substitutes[0]?.score;
    let place;
    const swap = (text) => {
      place ??= { before: slice(sentence, 0, column.start), word: column.text, after: slice(sentence, column.end) };
      onSwap(place, text);
    };
    const choice = ({ text, score }, row) =>
      h(
        "button",
        { id: `substitute-${number}-${row}`, "--share": method ? score / best : score, onclick: () => swap(text) },
        h("span", {}, text),
        h("small", {}, method ? score.toFixed(0) : percent(score)),
      );
    const sense = words.findLast(({ start, end }) => start >= column.start && end <= column.end)?.senses[0];
    const name = sense && (sense.hypernyms[0] ?? sense.words.join(", "));
    return [
      between(columns[number - 1]?.end ?? 0, column.start),
      h(
        "div.column",
        { id: `column-${number}`, role: "group", "aria-label": column.text },
        h("h3", {}, column.text),
        h("p.kind", { title: sense?.definition }, name),
        column.substitutes.map(choice),
      ),
    ];
  });
  return h("div.columns", {}, cells, between(columns.at(-1).end));
}
