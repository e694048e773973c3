// The records that a classifier is unsure of, each once, with its three candidate codes.

import { get, post, send, whenChangedElsewhere } from "../api.js";
import { fill, h, highlighted } from "../dom.js";
import { percent, t } from "../language.js";
import { ask, button, chip, emptyState, field, figures, meter, notesOf, select, tabs } from "../parts/controls.js";
import { ReviewList, pageButtons, reasons, turns, undoButton } from "../parts/review.js";
import { exportMenu, taskHeading, taskPage } from "../parts/tasks.js";
import { announce, note } from "../parts/tray.js";
import { codingForm } from "./coding-form.js";

const PAGE = 20;
const PRECISIONS = [0.7, 0.8, 0.9, 0.95, 0.98, 0.99];

export const codingPage = taskPage("coding", codingForm, async (root, task) => {
  const path = `/codings/${task.id}`;
  const view = { shown: "unsure", offset: 0, limit: PAGE };
  let queue = await get(path, view);
  const classes = new Map(Object.entries(await get(`${path}/classes`)));

  const { next, ifIdle } = turns(root, (answer) => ((queue = answer), show()));
  whenChangedElsewhere(root, path, () => next(() => get(path, view)));
  const look = (changes) => (list.restart(), next(() => get(path, Object.assign(view, { offset: 0 }, changes))));
  const code = ({ row }, label, is_new = false) => ifIdle(() => post(`${path}/reviews`, { row, label, is_new }, view));
  const undo = () => next(() => post(`${path}/undo`, undefined, view));
  const retrain = () =>
    ifIdle(() => post(`${path}/retrain`, undefined, view).then((answer) => (note(t("Retrained.")), answer)));
  const setPrecision = ({ target }) =>
    next(() => send("PUT", `${path}/precision`, { body: { precision: Number(target.value) }, query: view }));
  const codeOtherwise = async (record) => {
    const typed = h("input", { list: "classes", required: true, pattern: ".*\\S.*", maxlength: 200 });
    const options = h(
      "datalist",
      { id: "classes" },
      [...classes].map(([value, name]) => h("option", { value }, name)),
    );
    if (!(await ask(t("Another code"), [field(t("Code or name"), typed), options], t("Save")))) return;
    const given = typed.value.trim();
    const label = classes.has(given) ? given : [...classes].find(([, name]) => name === given)?.[0];
    if (label) return code(record, label);
    if (
      !(await ask(t("Add the class “{name}”?", { name: given }), t("The classifier does not know it yet."), t("Add")))
    )
      return;
    classes.set(given, "");
    code(record, given, true);
  };

  function recordCard(record, isOpen) {
    const { candidates, reasons: why, sure_ancestor, accepted } = record.answer;
    const chosen = record.label ?? (view.shown === "accepted" ? candidates[0].label : null);
    const filled = Object.entries(record.fields).filter(([, text]) => text.trim());
    const copies = record.copies > 1 && chip(t("{n} copies", { n: record.copies }));
    if (!isOpen) {
      const likeliest = chosen ?? candidates[0]?.label;
      const guess = likeliest != null && h("span.soft.guess", classes.get(likeliest) || likeliest);
      return h(
        ".line",
        meter(record.label == null ? record.answer.reliability : 1),
        h("p.clipped.strong", filled.map(([, text]) => text).join(" · ") || "–"),
        h(".row", copies, guess),
      );
    }
    const part = ([name, text]) =>
      h("", filled.length > 1 && h("span.source", name), h("p.body.large", highlighted(text, { for: why.words })));
    const choice = ({ label, name, reliability }, at) =>
      button(
        [h("kbd", String(at + 1)), h("span.grow", h("strong", label), " ", name), meter(reliability)],
        () => code(record, label),
        {
          "kind": "choice",
          "data-key": `choice ${at}`,
          "aria-pressed": label === chosen || null,
        },
      );
    return [
      h(
        ".row.apart.top",
        h(".stack.tight", filled.length ? filled.map(part) : h("p.soft", t("This record is empty."))),
        copies,
      ),
      h(
        ".stack.tight",
        candidates.map(choice),
        h(
          "",
          button(t("Another code"), () => codeOtherwise(record), { key: "O" }),
        ),
      ),
      reasons([
        [t("Your code"), record.label != null && `${record.label} ${classes.get(record.label) ?? ""}`],
        [t("Surely within"), !accepted && sure_ancestor],
        [t("Nearest coded"), why.nearest.join("; ")],
      ]),
    ];
  }

  const list = new ReviewList({ keyOf: ({ row }) => row, draw: recordCard });
  const [views, pager, summary, legend] = [h(""), h(".row.end"), h("section.panel.stack"), h("")];

  function show() {
    const { records, distinct, given, accepted, reviewed, unsure, precision, best_precision, unlearned, changed } =
      queue;
    if (!records.length && view.offset) return look({});
    const choices = [
      ["unsure", t("To review"), distinct.unsure],
      ["accepted", t("Automatic"), distinct.accepted],
      ["reviewed", t("Reviewed"), distinct.reviewed],
    ];
    fill(
      views,
      tabs(choices, view.shown, (shown) => look({ shown })),
    );
    const empty =
      view.shown === "unsure"
        ? emptyState("yes", t("Nothing is left to review"), t("Export the coded records."))
        : emptyState("coding", t("No record is coded so yet"));
    list.show(records, changed, empty);
    fill(
      pager,
      pageButtons(view, distinct[view.shown], (offset) => look({ offset })),
    );
    const done = given + accepted + reviewed;
    const options = [...new Set([...PRECISIONS, precision])].sort().map((share) => [share, percent(share)]);
    const reach =
      best_precision < precision && t("This cannot be promised with so few coded records, so all are for review.");
    fill(
      summary,
      h(
        ".estimate",
        h("h2.caption", t("Coded")),
        h("p.figure", percent(Math.floor((100 * done) / (done + unsure || 1)) / 100)),
        h(".track", h("span", { style: { width: percent(done / (done + unsure || 1)) } })),
      ),
      figures([
        [t("Automatic"), accepted],
        [t("By you"), given + reviewed],
        [t("Unsure"), unsure],
      ]),
      field(
        t("Automatic codes must be right"),
        select(options, precision, { "onchange": setPrecision, "data-key": "precision" }),
        reach,
      ),
      notesOf(t("How it was read"), queue.notes),
      queue.can_retrain &&
        unlearned > 0 &&
        button(t("Retrain with {n} correction|Retrain with {n} corrections", { n: unlearned }), retrain, {
          symbol: "learn",
        }),
    );
    if (changed != null && list.current) announce(Object.values(list.current.fields).join(" ").slice(0, 200));
  }

  fill(
    root,
    taskHeading(task, exportMenu(path, { bottom: ["model", t("Model, for the command line")] })),
    h(
      ".columns",
      h("section.stack", h(".toolbar", views, undoButton(undo)), list.element, pager),
      h("aside", summary, legend),
    ),
  );
  const choose = (record, key) =>
    record.answer.candidates[key - 1] && code(record, record.answer.candidates[key - 1].label);
  const keys = [
    { keys: ["1", "2", "3"], shown: "1–3", label: t("Choose"), run: choose },
    { keys: ["O"], label: t("Another code"), run: codeOtherwise },
  ];
  fill(legend, list.keys(root, undo, keys));
  show();
});
