// The reconstruction network's activities, iteration by iteration, as in Figure 2B of Gábor et al.

import { get } from "./api.js";
import { count, fill, h, percent, put, svg } from "./dom.js";
import { memory } from "./navigation.js";
import { card, switcher } from "./parts.js";

const METHODS = { "one-tier": "One tier", "two-tier": "Two tiers", control: "Control" };
const DESIGNS = {
  "one-tier": "One tier: each neuron is a WordNet sense, wired straight to the words that occur near its own.",
  "two-tier": "Two tiers: the first turns the nearby words into senses; the second finds the senses near those.",
  control: "Control: one tier whose neurons are words, not senses. Each is shown as its likeliest sense.",
};
const PAPERS_ITERATIONS = 100;
const SETTLED = 0.01; // of the leader's activity, over the last tenth of the iterations
const MARGIN = { left: 52, right: 14, top: 22, bottom: 36 };
const HEIGHT = 280;
const PLAYING_TIME = 2500; // milliseconds

export function convergenceCard(query, words) {
  const [body, step] = [h("div.convergence"), memory()];
  const iterations = words < 10_000_000 ? 2000 : 1000; // a large network would need a gigabyte for 2,000
  const run = (method) => {
    step.network = method;
    fill(body, async () => chart(await get("convergence", { ...query, method, iterations }), method), "Running…");
  };
  step.network ??= "one-tier";
  // The network is slow on a large corpus, so it runs only for those who scroll this far.
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    watcher.disconnect();
    if (!body.firstChild) run(step.network);
  });
  watcher.observe(body);
  return card("The reconstruction network converging", switcher("Network", METHODS, step.network, run), body);
}

function chart({ traces, others, neurons, reason }, method) {
  if (!traces.length) return h("p.muted", {}, reason);
  const series = traces.map(({ sense, activities }, place) => ({
    name: sense.words.slice(0, 2).join(", "),
    kind: sense.hypernyms[0],
    title: sense.definition,
    values: [0, ...activities],
    colour: `var(--series-${place + 1})`,
  }));
  if (others.length) series.push({ name: "highest of the rest", values: [0, ...others], colour: "var(--faint)" });
  const last = series[0].values.length - 1;
  const [plot, legend, label] = [h("div.plot"), h("ol.legend"), h("output")];
  const slider = h("input", { type: "range", min: 1, max: last, value: last, "aria-label": "Iteration" });
  let started = null;

  function draw() {
    const at = slider.valueAsNumber;
    const row = ({ name, kind, title, values, colour }) => {
      const words = h("span", {}, name, " ", h("i.muted", {}, kind));
      return h("li", { "--colour": colour, title }, words, h("span.figure", {}, values[at].toPrecision(3)));
    };
    if (plot.clientWidth) put(plot, lines(series, at, plot.clientWidth));
    put(legend, series.map(row));
    put(label, `${at.toLocaleString("en")} of ${last.toLocaleString("en")}`);
  }

  function advance() {
    if (started === null) return;
    slider.value = Math.ceil((last * (performance.now() - started)) / PLAYING_TIME);
    draw();
    if (slider.valueAsNumber < last) requestAnimationFrame(advance);
  }

  function play() {
    started = performance.now();
    advance();
  }

  slider.addEventListener("input", () => {
    started = null;
    draw();
  });
  new ResizeObserver(draw).observe(plot);
  if (!matchMedia("(prefers-reduced-motion)").matches) play();
  const caption =
    `The network of Gábor et al., with ${count(neurons, "neuron")} in its top layer, rebuilds the term's contexts ` +
    "from those of known senses. Its leaders often differ from the senses above, which rest on more evidence.";
  const controls = h("div.controls", {}, h("button", { onclick: play }, "Replay"), slider, label);
  const notes = [DESIGNS[method], progress(series[0].values), caption].map((note) => h("p.muted", {}, note));
  return [h("div", {}, plot, controls), h("div", {}, legend, notes)];
}

/** Steepest descent nears its end ever more slowly, so the plot says how near it has come. */
function progress(values) {
  const tenth = Math.floor(values.length / 10);
  const change = Math.abs(1 - values.at(-1 - tenth) / values.at(-1));
  const verdict = change < SETTLED ? "It has settled" : "It is still slowly settling";
  return `${verdict}: the leader moved by ${percent(change)} in the last ${tenth} iterations.`;
}

/** Round values from `least` to `most`, or just beyond. */
function ticks(least, most) {
  const rough = (most - least || 1) / 5;
  const step = [1, 2, 5, 10].map((m) => m * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const first = Math.floor(least / step);
  const length = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length }, (_, place) => Number(((first + place) * step).toPrecision(6)));
}

function lines(series, at, width) {
  const all = series.flatMap(({ values }) => values);
  const [across, up] = [ticks(0, series[0].values.length - 1), ticks(Math.min(...all), Math.max(...all))];
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (iteration) => MARGIN.left + ((right - MARGIN.left) * iteration) / across.at(-1);
  const y = (value) => bottom - ((bottom - MARGIN.top) * (value - up[0])) / (up.at(-1) - up[0]);
  const stop = x(PAPERS_ITERATIONS);
  const text = (content, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, content);
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": "The activity of the leading senses at each iteration" },
    up.map((value) => [
      svg("line", { x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
      text(value, MARGIN.left - 8, y(value) + 4, "end"),
    ]),
    across.map((iteration) => text(iteration, x(iteration), bottom + 16, "middle")),
    svg("line", { class: "paper", x1: stop, x2: stop, y1: MARGIN.top - 12, y2: bottom }),
    text("the paper stops here", stop + 6, MARGIN.top - 6, "start"),
    text("activity", MARGIN.left - 8, 10, "end"),
    text("iteration", (MARGIN.left + right) / 2, HEIGHT - 4, "middle"),
    series.toReversed().map(({ values, colour }) => {
      const points = values.slice(0, at + 1).map((value, iteration) => `${x(iteration)},${y(value)}`);
      const end = svg("circle", { cx: x(at), cy: y(values[at]), r: 3.5 });
      return svg("g", { "--colour": colour }, svg("polyline", { points: points.join(" ") }), end);
    }),
  );
}
