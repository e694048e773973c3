// Buttons, fields, menus and the other small things that every page is made of.

import { fill, h } from "../dom.js";
import { count, fromServer, percent, t } from "../language.js";
import { icon } from "./icons.js";
import { report } from "./tray.js";

const TYPING_PAUSE = 200;

/** `key` is the shortcut to show. With `isBare`, only the icon shows. */
export function button(label, run, { kind, symbol, key, isBare, ...attributes } = {}) {
  const onclick = async (event) => {
    event.stopPropagation();
    // After a verdict by mouse, neither a double click nor the space bar may judge the item that has moved up.
    if (event.detail && ["yes", "no", "choice"].includes(kind)) {
      event.currentTarget.blur();
      if (event.detail > 1) return;
    }
    try {
      await run();
    } catch (error) {
      report(error);
    }
  };
  const name = isBare ? { "aria-label": label, "title": label } : { "aria-keyshortcuts": key };
  return h(
    `button.button${isBare ? ".bare" : ""}`,
    {
      "type": "button",
      "class": kind,
      onclick,
      "data-key": typeof label === "string" && label,
      ...name,
      ...attributes,
    },
    symbol && icon(symbol),
    !isBare && [label, key && h("kbd", { "aria-hidden": true }, key)],
  );
}

export const field = (label, control, hint) =>
  h("label.field", h("span.name", label), control, hint && h("span.hint", hint));
export const more = (label, ...content) => h("details.more", h("summary", label), h(".stack", content));
export const notesOf = (label, lines) =>
  lines.length > 0 &&
  more(
    label,
    h(
      "ul.notes",
      lines.map((line) => h("li", fromServer(line))),
    ),
  );
export const chip = (...content) => h("span.chip", content);

/** `options` are pairs of a value and its label. */
export function select(options, chosen, attributes = {}) {
  const option = ([value, label]) => h("option", { value, selected: String(value) === String(chosen) }, label);
  return h("select", attributes, options.map(option));
}

export function searchBox(label, search) {
  let timer;
  const oninput = (event) => {
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(() => search(input.value.trim()), TYPING_PAUSE);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // The single keys work again.
    event.preventDefault();
    input.blur();
  };
  const events = { oninput, oncompositionend: oninput, onkeydown };
  const input = h("input", {
    "type": "search",
    "placeholder": label,
    "aria-label": label,
    "maxlength": 200,
    ...events,
  });
  return h(".search", icon("search"), input);
}

/** It is sent once at a time, also by Ctrl-Enter, and shows a mistake beside its button. */
export function form(submit, label, ...content) {
  const [problem, send] = [h(".problem", { role: "alert" }), h("button.button.primary", label)];
  const onsubmit = async (event) => {
    event.preventDefault();
    if (send.ariaDisabled) return;
    fill(problem);
    send.ariaDisabled = "true";
    try {
      await submit();
    } catch (error) {
      fill(problem, icon("problem"), error.message);
    }
    send.ariaDisabled = null;
  };
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && element.requestSubmit();
  const element = h("form.stack", { onsubmit, onkeydown }, content, problem, h("", send));
  return element;
}

/** `choices` are triples of a value, its label and perhaps a number. */
export function tabs(choices, chosen, choose) {
  const tab = ([value, label, number]) =>
    h(
      "button",
      {
        "type": "button",
        "aria-pressed": value === chosen,
        "data-key": `tab ${value}`,
        "onclick": () => choose(value),
      },
      label,
      number != null && h("span.count", count(number)),
    );
  return h(".tabs", { role: "group" }, choices.map(tab));
}

export function menu(summary, ...content) {
  const close = () => (element.open = false);
  const leave = () => (close(), summary.focus());
  const onkeydown = (event) => event.key === "Escape" && leave();
  const onfocusout = (event) => element.contains(event.relatedTarget) || close();
  const element = h("details.menu", { onkeydown, onfocusout }, summary, h(".popup", { tabindex: -1 }, content));
  element.lastChild.addEventListener("click", (event) => event.target.closest("a, button") && leave(), true);
  return element;
}

/** Resolves to whether the user agreed. */
export function ask(title, content, label, kind = "primary") {
  return new Promise((resolve) => {
    const onclose = () => (dialog.remove(), resolve(dialog.returnValue === "yes"));
    const cancel = button(t("Cancel"), () => dialog.close(), { autofocus: typeof content === "string" });
    const actions = h(".row.end", cancel, h("button.button", { class: kind, value: "yes" }, label));
    const dialog = h("dialog", { onclose }, h("form.stack", { method: "dialog" }, h("h2", title), content, actions));
    document.body.appendChild(dialog).showModal();
  });
}

export function emptyState(symbol, title, text, ...actions) {
  return h(".empty", icon(symbol), h("h2", title), text && h("p", text), h(".row", actions));
}

export function meter(share) {
  return h("span.meter", h("span.track", h("span", { style: { width: percent(share) } })), percent(share));
}

/** `pairs` have a label and a number. */
export function figures(pairs) {
  return h(
    "dl.figures",
    pairs.map(([label, number]) => h("", h("dt", label), h("dd", count(number)))),
  );
}
