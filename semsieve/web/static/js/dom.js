// Building the page. A string always becomes a text node: nothing here can parse markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.note", { title }, "text", node, [more])`. Attributes may be left out, and empty children are skipped. */
export function h(name, ...rest) {
  return build((tag) => document.createElement(tag), name, rest);
}

export function svg(name, ...rest) {
  return build((tag) => document.createElementNS(SVG, tag), name, rest);
}

/** Replace the children. If one had the focus, its successor with the same `data-key` gets it. */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return parent;
}

/** The text with each of the words in a `mark` of its class. `marked` maps classes to words. */
export function highlighted(text, marked) {
  const classOf = new Map();
  for (const [name, words] of Object.entries(marked)) {
    for (const word of words) if (word.trim()) classOf.set(word.toLowerCase(), name);
  }
  if (!classOf.size) return text;
  const longestFirst = [...classOf.keys()].sort((one, other) => other.length - one.length);
  const parts = text.split(new RegExp(`(${longestFirst.map(asWholeWord).join("|")})`, "giu"));
  return parts.map((part, at) => (at % 2 ? h("mark", { class: classOf.get(part.toLowerCase()) }, part) : part));
}

/** Not the "rate" in "corporate". Chinese has no spaces to go by. */
function asWholeWord(word) {
  const letter = "[\\p{Script=Latin}\\d]";
  const isLetter = (character) => new RegExp(letter, "u").test(character);
  const [before, after] = [isLetter(word[0]) ? `(?<!${letter})` : "", isLetter(word.at(-1)) ? `(?!${letter})` : ""];
  return before + literally(word) + after;
}

/** For a regular expression. */
export const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function build(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") Object.assign(element.style, value);
    else if (key.startsWith("aria-") ? value != null : value != null && value !== false) {
      element.setAttribute(key, value === true && !key.startsWith("aria-") ? "" : value);
    }
  }
  element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}
