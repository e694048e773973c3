// What the four pages of tasks share: choosing a task, starting one, its heading, and exporting.

import { download, post, send, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { PAGE_OF, addressOf, collectionOf, go, workspace } from "../workspace.js";
import { ask, button, field, menu, select } from "./controls.js";
import { icon } from "./icons.js";
import { report } from "./tray.js";

/** A page's address ends in a task's id, in "new", or in nothing for the task that was open last. */
export function taskPage(kind, showForm, showTask) {
  return (root, rest) => {
    const own = workspace.tasks.filter((task) => task.kind === kind);
    const asked = own.find((task) => String(task.id) === (rest || localStorage[kind]));
    const task = asked ?? (rest ? null : own[0]);
    if (!task && rest && rest !== "new") {
      throw Object.assign(new Error(t("This no longer exists. It may have been deleted.")), { code: "missing" });
    }
    if (!task) return showForm(root);
    localStorage[kind] = task.id;
    history.replaceState(null, "", addressOf(task));
    return showTask(root, task);
  };
}

/** Open a task once it is made, unless the user has gone elsewhere meanwhile. */
export async function openWhenMade(root, making) {
  const task = await making;
  if (root.isConnected) go(addressOf(task));
}

export const EXAMPLES = {
  filter: [t("Sieve the news"), t("Six articles on monetary policy find more like them, in both languages.")],
  members: [t("Complete a set"), t("Canada and France lead to the other countries in a few pages.")],
  terms: [t("Grow a dictionary"), t("Two seeds gather the terms of economics from a few papers.")],
  people: [t("Find the economists"), t("Staff pages and biographies, sorted by field and occupation.")],
  coding: [t("Code job titles"), t("Learn from coded records, and review the unsure ones.")],
};

export function startExample(root, example) {
  return openWhenMade(root, post(`/examples/${example}`, undefined, { name: EXAMPLES[example][0] }));
}

export function showForm(root, title, lead, example, content, ...aside) {
  const [name, description] = EXAMPLES[example];
  const tryIt = button(t("Try this example"), () => startExample(root, example));
  fill(
    root,
    h("header.heading", h("", h("h1", title), h("p.soft", lead))),
    h(
      ".columns.form",
      h("section.panel", content),
      h("aside", h(".panel.quiet.stack", h("h2", name), h("p.soft", description), h("", tryIt)), aside),
    ),
  );
}

/** `none` labels the choice of no collection, where that is allowed. */
export function collectionPicker(chosen, none) {
  const options = workspace.collections.map(({ id, name, size }) => [
    id,
    `${name} · ${t("{n} text|{n} texts", { n: size })}`,
  ]);
  const element = select([...options, ...(none ? [["", none]] : [])], chosen ?? options[0]?.[0]);
  return Object.assign(element, { chosen: () => Number(element.value) || null });
}

export function needsCollection() {
  const add = h("a.button.primary", { href: "#/collections" }, icon("upload"), t("Add files"));
  return h(
    ".stack",
    h("h2", t("There are no texts yet")),
    h("p.soft", t("Add your files as a collection first.")),
    h("", add),
  );
}

/** A button that starts a task from a saved profile or model. */
export function savedFileButton(root, label, path, query) {
  const onchange = () => {
    if (input.files.length) openWhenMade(root, upload(path, [input.files[0]], query())).catch(report);
    input.value = "";
  };
  const input = h("input", { type: "file", hidden: true, onchange });
  return h(
    "",
    input,
    button(label, () => input.click(), { symbol: "upload" }),
  );
}

export function taskHeading(task, ...actions) {
  const fresh = `#/${PAGE_OF[task.kind]}/new`;
  const others = workspace.tasks.filter(({ kind, id }) => kind === task.kind && id !== task.id);
  const rename = async () => {
    const name = h("input", { value: task.name, required: true, pattern: ".*\\S.*", maxlength: 200 });
    if (!(await ask(t("Rename"), field(t("Name"), name), t("Save")))) return;
    go(addressOf(await send("PATCH", `/tasks/${task.id}`, { body: { name: name.value } })));
  };
  const remove = async () => {
    const warning = t("Its clicks are deleted too. The collection stays.");
    if (!(await ask(t("Delete “{name}”?", task), warning, t("Delete"), "danger"))) return;
    await send("DELETE", `/tasks/${task.id}`);
    go(`#/${PAGE_OF[task.kind]}`);
  };
  const switcher = menu(
    h("summary.title", h("h1", task.name), icon("down")),
    others.map((other) => h("a.button", { href: addressOf(other) }, other.name)),
    others.length > 0 && h("hr"),
    button(t("Rename"), rename),
    button(t("Delete"), remove),
  );
  const collection = collectionOf(task.collection);
  const where = collection
    ? `${collection.name} · ${t("{n} text|{n} texts", { n: collection.size })}`
    : t("No collection");
  return h(
    "header.heading",
    h("", switcher, h("p.soft", where)),
    h(".row", h("a.button", { href: fresh }, icon("add"), t("New")), actions),
  );
}

/** `query` gives the rest of the request at the time of the click. `top` and `bottom` go around the formats. */
export function exportMenu(path, { query = () => ({}), formats = [], top, bottom }) {
  const usual = [
    ["csv", "CSV"],
    ["xlsx", "Excel"],
    ["jsonl", "JSON Lines"],
    ["html", t("Report (HTML)")],
  ];
  const item = ([format, label]) => button(label, () => download(`${path}/results`, { ...query(), format }));
  const saved = bottom && [h("hr"), button(bottom[1], () => download(`${path}/${bottom[0]}`))];
  return menu(h("summary.button", icon("download"), t("Export")), top, [...usual, ...formats].map(item), saved);
}
