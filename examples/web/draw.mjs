// Turns results into elements. Text is only ever appended as text, and never read as HTML.

/** @import { Cell, Picture, Table } from "./pattern.mjs" */

const MOST_STONES_DRAWN = 40;
const WINNERS = { win: "Alice wins", loss: "Bob wins", draw: "A draw" };

/** @type {(id: string) => any} */
export const element = (id) => document.getElementById(id);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(label: string, onclick: (event: Event) => void) => HTMLButtonElement} */
export const button = (label, onclick) => make("button", { type: "button", onclick }, label);

/** @type {(text: string) => HTMLElement} */
export const hint = (text) => make("p", { className: "hint" }, text);

/** @type {(text: string, kind: string) => HTMLElement} */
export const badge = (text, kind) => make("span", { className: `badge ${kind}` }, text);

/** @type {(outcome: keyof typeof WINNERS) => string} */
export const winner = (outcome) => WINNERS[outcome];

/**
 * A paragraph for each line. What stands between backticks is code, and a line after a dash or an indent is an item.
 * @param {string} text
 */
export function prose(text) {
  return text.split("\n").map((line) => {
    const pieces = line.replace(/^(- | +)/, "").split("`");
    const children = pieces.map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));
    return make("p", { className: /^[- ]/.test(line) ? "item" : "" }, ...children);
  });
}

/**
 * An error's message. If it ends with a line of source and a caret below, that place is marked.
 * @param {string} message
 */
export function slip(message) {
  const found = /^([^]*)\n {4}(.*)\n {4}( *)\^$/.exec(message);
  if (!found) return prose(message);
  const [source, column] = [[...found[2]], found[3].length];
  const [, word = "", rest] = /^(\w+|.)?(.*)$/u.exec(source.slice(column).join("")) ?? [];
  const marked = [source.slice(0, column).join(""), make("mark", {}, word || " "), rest];
  return [...prose(found[1]), make("pre", { className: "slip" }, ...marked)];
}

/** @type {(cell: Cell) => string} */
const classOf = (cell) => (cell ? `${cell.outcome}${cell.isAsked ? " asked" : ""}` : "");

/** @param {Cell[]} cells */
function legend(cells) {
  /** @type {(className: string, text: string) => HTMLElement} */
  const key = (className, text) => make("span", {}, make("i", { className }), text);
  const outcomes = /** @type {const} */ (["win", "loss", "draw"]).filter((shown) =>
    cells.some((cell) => cell?.outcome === shown),
  );
  const asked = cells.some((cell) => cell?.isAsked) ? key("asked", "Asked") : "";
  return make("p", { className: "legend hint" }, ...outcomes.map((outcome) => key(outcome, WINNERS[outcome])), asked);
}

/**
 * @param {Table} table
 * @param {(position: string) => void} choose
 */
export function drawTable({ rows, width, values, period, preperiod, seemsToRepeat }, choose) {
  const subject = { grundy: "The Grundy values of", score: "Alice's leads from" }[values] ?? "The winners of";
  let repeat = seemsToRepeat ? ` They seem to repeat every ${width}, which a table cannot prove.` : "";
  if (period !== undefined)
    repeat = ` They are proved to repeat every ${period}${preperiod ? ` from heap ${preperiod} on` : ""}.`;
  const body = make("tbody", {});
  let expected = 0n;
  for (const { first, cells } of rows) {
    if (first !== expected) body.append(make("tr", {}, make("th", { scope: "row" }, "⋮")));
    expected = first + BigInt(width);
    const drawn = cells.map((cell, step) => {
      if (!cell) return make("td", {});
      const heap = String(first + BigInt(step));
      const text = cell.value ?? { win: "A", loss: "B", draw: "=" }[cell.outcome];
      const title = `${heap}: ${WINNERS[cell.outcome]}`;
      return make("td", { className: classOf(cell), title, onclick: () => choose(heap) }, String(text));
    });
    body.append(make("tr", {}, make("th", { scope: "row" }, String(first)), ...drawn));
  }
  const steps = Array.from({ length: width }, (_, step) => make("th", { scope: "col" }, `+${step}`));
  const table = make(
    "table",
    {},
    make("thead", {}, make("tr", {}, make("th", { scope: "col" }, "heap"), ...steps)),
    body,
  );
  return [
    make("p", {}, `${subject} single heaps.${repeat}`),
    make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: "Table of small heaps" }, table),
    legend(rows.flatMap(({ cells }) => cells)),
    values === "grundy" ? hint("A heap's Grundy value is the least value that no move from it reaches.") : "",
  ];
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Picture} picture
 * @param {string[]} labels The names of the two numbers.
 * @param {(position: string) => void} choose
 */
export function drawPicture({ columns, others, isMarked }, labels, choose) {
  const [width, height] = [columns.length, columns[0]?.length ?? 0];
  const unit = Math.max(width, height, 24) / 24;
  const lost = columns.flatMap((column, a) =>
    column.flatMap((cell, b) => (cell?.outcome === "loss" ? [`(${a}, ${b})`] : [])),
  );
  const svg = shape("svg", {
    viewBox: `${-2 * unit} ${-0.3} ${24 * unit + 2.3 * unit} ${height + 2 * unit}`,
    "font-size": unit,
    role: "img",
    "aria-label": `Bob wins ${lost.slice(0, 12).join(", ") || "none of these"}${lost.length > 12 ? " and more" : ""}`,
  });
  /** @type {SVGElement[]} */
  const onTop = [];
  for (const [a, column] of columns.entries()) {
    if (a % 5 === 0)
      svg.append(shape("text", { x: a + 0.5, y: height + 1.3 * unit, "text-anchor": "middle" }, String(a)));
    for (const [b, cell] of column.entries()) {
      const y = height - 1 - b;
      if (a === 0 && b % 5 === 0)
        svg.append(shape("text", { x: -0.4 * unit, y: y + 0.5 + 0.35 * unit, "text-anchor": "end" }, String(b)));
      if (!cell) continue;
      const title = shape("title", {}, `${a} ${b}: ${WINNERS[cell.outcome]}`);
      const square = shape(
        "rect",
        { x: a + 0.06, y: y + 0.06, width: 0.88, height: 0.88, rx: 0.18, class: classOf(cell) },
        title,
      );
      square.addEventListener("click", () => choose([a, b, ...others].join(" ")));
      if (cell.isAsked) onTop.push(square);
      else svg.append(square);
    }
  }
  svg.append(...onTop);
  const rest = others.length > 0 ? " The other numbers stay as you gave them." : "";
  const beyond = isMarked ? "" : " Your position is beyond the picture.";
  return [
    make("p", {}, `${labels[0]} runs across, and ${labels[1].toLowerCase()} up.${rest}${beyond}`),
    svg,
    legend(columns.flat()),
  ];
}

/**
 * One number of a position in play, as a heap of stones if it is small.
 * @param {string} label
 * @param {bigint} heap
 */
export function drawHeap(label, heap) {
  const stones = Array.from({ length: heap <= MOST_STONES_DRAWN ? Number(heap) : 0 }, () => make("i", {}));
  const pile = make("span", { className: "stones", ariaHidden: "true" }, ...stones);
  return make("p", { className: "heap" }, make("span", {}, `${label}: `, make("strong", {}, String(heap))), pile);
}
