// Says which changes are not saved and why, in every view, for as long as that is so.

import { count, h, redrawn } from "./dom.js";

const MOST_NAMED = 3;

export function alerts(outbox) {
  const element = h("div.alerts");
  const draw = redrawn(element, (failed) => {
    const { true: conflicts = [], false: others = [] } = Object.groupBy(failed, ({ conflict }) => Boolean(conflict));
    const causes = [...Map.groupBy(others, ({ error }) => error).values()];
    return [conflicts.map((change) => conflict(change, outbox)), causes.map((changes) => failure(changes, outbox))];
  });
  const update = () => {
    const failed = outbox.waiting.filter(({ error }) => error);
    draw(
      failed,
      failed.map(({ term, error, conflict, values }) => [term, error, conflict, conflict && values]),
    );
  };
  outbox.addEventListener("change", update);
  update();
  return element;
}

function alert(text, actions) {
  const buttons = Object.entries(actions).map(([label, onclick]) => onclick && h("button", { onclick }, label));
  return h("div.error", { role: "alert" }, h("div", {}, text), h("div.buttons", {}, buttons));
}

function conflict(change, outbox) {
  const { matter, value } = change.conflict;
  const quoted = (value) => (String(value ?? "") ? `“${value}”` : "nothing.");
  const text = [
    h("p", {}, h("b", {}, `The ${matter} of “${change.term}” was changed elsewhere, so yours is not saved.`)),
    h("p", {}, `The file has ${quoted(value)}`),
    h("p", {}, `You have ${quoted(change.values[matter])}`),
  ];
  return alert(text, { "Keep mine": () => outbox.insist(change), "Take the file's": () => outbox.discard(change) });
}

function failure(changes, outbox) {
  const names =
    changes.length > MOST_NAMED ? count(changes.length, "term") : changes.map(({ term }) => `“${term}”`).join(", ");
  const text = [h("b", {}, `Your work on ${names} is not saved yet.`), " ", changes[0].error];
  return alert(text, {
    "Try again": () => outbox.send(),
    "Discard it": changes[0].isRefused && (() => changes.forEach((change) => outbox.discard(change))),
  });
}
