// Adding files, starting from an example, and the collections that there are.

import { send, upload } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { ask, button, field, more, notesOf, select } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { EXAMPLES, startExample } from "../parts/tasks.js";
import { report } from "../parts/tray.js";
import { PAGE_OF, addressOf, go, handover, reloadWorkspace, workspace } from "../workspace.js";

const ICON_OF = { filter: "filter", members: "expand", terms: "words", people: "people", coding: "coding" };
const MOST_FILES = 20_000;

export function collectionsPage(root) {
  const list = h("section.stack");
  const showList = () =>
    fill(list, workspace.collections.length > 0 && [h("h2", t("Your collections")), workspace.collections.map(card)]);
  const example = ([name, [title, description]]) =>
    h(
      "button.example",
      { onclick: () => startExample(root, name).catch(report) },
      icon(ICON_OF[name]),
      h("strong", title),
      h("span.soft", description),
    );
  const lead = t("Find more of what you want from a few examples. Your texts stay on this server.");
  fill(
    root,
    h("header.heading", h("", h("h1", t("Collections")), h("p.soft", lead))),
    dropZone(root, () => reloadWorkspace().then(showList)),
    showList(),
    h("section.stack", h("h2", t("Start from an example")), h(".examples", Object.entries(EXAMPLES).map(example))),
  );
}

// The reader's messages call these fields by their names on the command line.
const flag = (name) => h("code.soft", ` --${name}`);

function dropZone(root, onAdded) {
  const [columns, encoding] = [h("input"), h("input", { placeholder: "gb18030" })];
  const format = select([
    ["", t("Found out")],
    ["lines", t("A text on each line")],
    ["text", t("One text in each file")],
  ]);
  const problem = h(".problem", { role: "alert" });
  const add = async (finding) => {
    fill(problem);
    try {
      const [files, limit] = [await finding, workspace.upload_megabytes];
      if (!files.length) throw new Error(t("There are no files in this."));
      if (files.length > MOST_FILES || files.reduce((sum, { size }) => sum + size, 0) > limit * 2 ** 20) {
        throw new Error(
          t("The limit is {limit} MB in {files} files. Compress or split them.", { limit, files: MOST_FILES }),
        );
      }
      const column = columns.value.split(/[,，、]/).map((name) => name.trim());
      await upload("/collections/files", files, { column, encoding: encoding.value.trim(), format: format.value });
      await onAdded();
    } catch (error) {
      fill(
        problem,
        icon("problem"),
        h(".grow", error.message),
        button(t("Try again"), () => add(finding), { kind: "link" }),
      );
      reading.open ||= /--(column|encoding|format)/.test(error.message);
    }
  };
  const onchange = () => {
    add([...input.files]);
    input.value = "";
  };
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange });
  const zone = h(
    ".drop",
    icon("upload"),
    h("h2", t("Drop files or folders here")),
    h(
      "p.soft",
      t("CSV, Excel, JSON, text, HTML, Word, PDF, RIS, BibTeX, zip and more, up to {limit} MB", {
        limit: workspace.upload_megabytes,
      }),
    ),
    button(t("Choose files"), () => input.click(), { kind: "primary" }),
    input,
  );
  root.ondragover = () => zone.classList.add("over");
  root.ondragleave = () => zone.classList.remove("over");
  root.ondrop = ({ dataTransfer }) => {
    zone.classList.remove("over");
    const items = [...dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => (item.webkitGetAsEntry() ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
    if (found.length) add(Promise.all(found).then((files) => files.flat()));
  };
  const options = h(
    ".pair",
    field([t("Text columns"), flag("column")], columns, t("With commas between. Left empty, they are found out.")),
    field([t("Encoding"), flag("encoding")], encoding, t("Left empty, it is detected.")),
    field([t("Format"), flag("format")], format),
  );
  const reading = more(t("Reading options"), options);
  return h("section.stack.tight", zone, problem, reading);
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, files] = [entry.createReader(), []];
  const some = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await some(); entries.length; entries = await some()) {
    const visible = entries.filter(({ name }) => !/^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(name));
    files.push(...(await Promise.all(visible.map(filesIn))).flat());
  }
  return files;
}

function card(collection) {
  const { id, name, size, notes, problems, skipped } = collection;
  const start = (page, label) =>
    button(label, () => ((handover.collection = id), go(`#/${page}/new`)), { symbol: page });
  const remove = async () => {
    const warning = t("Its filters, lists, people and codings are deleted too, with all their clicks.");
    if (!(await ask(t("Delete “{name}”?", collection), warning, t("Delete"), "danger"))) return;
    await send("DELETE", `/collections/${id}`);
    go("#/collections");
  };
  const tasks = workspace.tasks.filter((task) => task.collection === id);
  const sizes = [
    t("{n} text|{n} texts", { n: size }),
    skipped > 0 && h("span.warning", t("{n} skipped", { n: skipped })),
  ];
  return h(
    "article.panel.collection",
    h("", h("h3", name), h("p.soft.row", sizes)),
    h(
      ".row",
      [
        start("filter", t("Filter")),
        start("expand", t("Expand")),
        start("people", t("People")),
        start("coding", t("Coding")),
      ],
      button(t("Delete"), remove, { symbol: "remove", isBare: true, kind: "plain" }),
    ),
    tasks.length > 0 &&
      h(
        ".row.wide",
        tasks.map((task) => h("a.chip", { href: addressOf(task) }, icon(PAGE_OF[task.kind]), task.name)),
      ),
    notes.length + problems.length > 0 && h(".wide", notesOf(t("How it was read"), [...problems, ...notes])),
  );
}
