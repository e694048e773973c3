// A new coding: the records to code, and what the classifier learns from.

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { field, form, more } from "../parts/controls.js";
import { collectionPicker, needsCollection, openWhenMade, savedFileButton, showForm } from "../parts/tasks.js";
import { collectionOf, takeHandover, workspace } from "../workspace.js";

const LABEL_COLUMN = /^(?!.*(post|zip|bar).?code|postal|邮政|邮编).*(label|code|class|categor|标签|类别|分类|代码|编码)/i;

export function codingForm(root) {
  const [title, lead] = [
    t("New coding"),
    t("A classifier codes the records that it is sure of, and you review the rest."),
  ];
  if (!workspace.collections.length) return showForm(root, title, lead, "coding", needsCollection());

  const collection = collectionPicker(takeHandover().collection);
  const hasCodes = ({ columns }) => columns.some((name) => LABEL_COLUMN.test(name));
  const shared = ({ columns }) =>
    columns.filter((name) => collectionOf(collection.chosen()).columns.includes(name)).length;
  const [likeliest] = workspace.collections
    .filter(hasCodes)
    .sort((one, other) => shared(other) - shared(one) || other.size - one.size);
  const training = collectionPicker(likeliest?.id ?? "", t("None: only the list of classes"));
  const codebook = collectionPicker("", t("None"));
  const [label, columns, classes, levels, readAs] = [
    h("select"),
    h(".row"),
    h("textarea", { rows: 3 }),
    h("input", { pattern: "[\\d,，\\s]*" }),
    h("input"),
  ];
  const labelField = field(t("Column with the codes"), label);
  const classList = more(
    t("List of classes"),
    field(t("A table of codes and names"), codebook),
    field(t("Or type them"), classes, t("One a line, such as “2211: doctors”. Names alone will do.")),
    field(t("Lengths of a code's groups"), levels, t("2 means that 2211 belongs to the group 22.")),
  );
  const options = more(
    t("More options"),
    h(
      "fieldset.field",
      h("legend.name", t("Columns to learn from")),
      columns,
      h("span.hint", t("With none ticked, all that hold words are used.")),
    ),
    field(t("Columns of the records to code"), readAs, t("Only if they have other names: title=job, duties=tasks")),
  );

  const showColumns = () => {
    const names = collectionOf(training.chosen())?.columns ?? [];
    const likely = names.find((name) => LABEL_COLUMN.test(name)) ?? names.at(-1);
    fill(
      label,
      names.map((name) => h("option", { value: name, selected: name === likely }, name)),
    );
    fill(
      columns,
      names.map((name) => h("label.tick", h("input", { type: "checkbox", value: name }), name)),
    );
    labelField.hidden = !names.length;
    classList.open ||= !training.chosen();
  };
  training.addEventListener("change", showColumns);
  showColumns();

  const target = () => ({
    collection: collection.chosen(),
    read_as: readAs.value
      .split(/[,，]/)
      .map((name) => name.trim())
      .filter(Boolean),
  });
  const train = () => {
    const lines = classes.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    if (!training.chosen() && !codebook.chosen() && lines.length < 2)
      throw new Error(t("Choose coded records, or list two classes or more."));
    if (training.chosen() && !label.value) throw new Error(t("This collection is not a table, so it has no codes."));
    const typed = lines
      .map((line) => line.match(/^(.+?)\s*(?:[:：\t]\s*(.*))?$/))
      .map(([, code, name]) => [code, name ?? ""]);
    const source = {
      training: training.chosen(),
      label: label.value,
      columns: [...columns.querySelectorAll(":checked")].map(({ value }) => value),
      codebook: codebook.chosen(),
      classes: Object.fromEntries(typed),
      levels: (levels.value.match(/\d+/g) ?? []).map(Number),
    };
    return openWhenMade(root, post("/codings", { ...target(), ...source }));
  };
  const content = form(
    train,
    t("Train and code"),
    field(t("Records to code"), collection),
    field(t("Coded records to learn from"), training, t("It may be the same table, if some of its rows have a code.")),
    labelField,
    classList,
    options,
  );
  const saved = savedFileButton(root, t("Open a saved model"), "/codings/files", target);
  showForm(root, title, lead, "coding", content, saved);
}
