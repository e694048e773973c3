// The ranked texts, which are ranked again after every mark.

import { get, post, postQuietly, send, whenChangedElsewhere } from "../api.js";
import { fill, h, highlighted } from "../dom.js";
import { count, isChinese, sememeName, signed, t } from "../language.js";
import { button, chip, emptyState, field, searchBox, select, tabs } from "../parts/controls.js";
import { histogram } from "../parts/histogram.js";
import { ReviewList, pageButtons, reasons, turns, undoButton, verdictButtons } from "../parts/review.js";
import { exportMenu, taskHeading, taskPage } from "../parts/tasks.js";
import { announce } from "../parts/tray.js";
import { filterForm } from "./filter-form.js";

const PAGE = 20;

export const filterPage = taskPage("filter", filterForm, async (root, task) => {
  const path = `/filters/${task.id}`;
  const view = { shown: "unread", query: "", offset: 0, limit: PAGE };
  let ranking = await get(path, view);

  const { next, ifIdle } = turns(root, (answer) => ((ranking = answer), show()));
  whenChangedElsewhere(root, path, () => next(() => get(path, view)));
  const look = (changes) => (list.restart(), next(() => get(path, Object.assign(view, { offset: 0 }, changes))));
  const mark = (text, given) =>
    ifIdle(() => post(`${path}/marks`, { row: text.row, mark: text.mark === given ? null : given }, view));
  const undo = () => next(() => post(`${path}/undo`, undefined, view));
  const moveCut = (threshold) => next(() => send("PUT", `${path}/cut`, { body: { threshold }, query: view }));

  const list = new ReviewList({
    keyOf: ({ row }) => row,
    draw: (text, isOpen) => textCard(task, text, isOpen, view.query, mark),
    before: (text, previous) =>
      view.shown === "unread" && !text.kept && (previous?.kept ?? !view.offset) && h("li.cut", t("Below the cut")),
  });
  const [views, pager, estimate, cutNote, legend] = [
    h(""),
    h(".row.end"),
    h("section.panel.estimate"),
    h(".row.apart"),
    h(""),
  ];
  const scores = histogram(moveCut);

  function show() {
    const { texts, found, unread, wanted, unwanted, above, threshold, changed } = ranking;
    if (!texts.length && view.offset) return look({});
    const choices = [
      ["unread", t("Unread"), unread],
      ["wanted", t("Wanted"), wanted],
      ["unwanted", t("Not wanted"), unwanted],
    ];
    fill(
      views,
      tabs(choices, view.shown, (shown) => look({ shown })),
    );
    list.show(texts, changed, nothingToShow(view));
    fill(
      pager,
      pageButtons(view, found, (offset) => look({ offset })),
    );
    fill(estimate, unreadEstimate(ranking));
    scores.show(ranking.histogram, threshold);
    const reset = threshold !== 0 && button(t("Reset"), () => moveCut(0), { kind: "link" });
    fill(cutNote, h("span", t("{n} unread above the cut", { n: above })), reset);
    if (changed != null) announce(list.current?.title || list.current?.text.slice(0, 200));
  }

  const side = select([
    ["kept", t("Wanted, and unread above the cut")],
    ["wanted", t("Only those marked wanted")],
    ["all", t("All texts")],
  ]);
  const exporting = { query: () => ({ side: side.value }), formats: [["ris", "RIS"]], top: field(t("Texts"), side) };
  fill(
    root,
    taskHeading(task, exportMenu(path, { ...exporting, bottom: ["profile", t("Profile, for the command line")] })),
    h(
      ".columns",
      h(
        "section.stack",
        h(
          ".toolbar",
          views,
          searchBox(t("Search"), (query) => look({ query })),
          undoButton(undo),
        ),
        list.element,
        pager,
      ),
      h(
        "aside",
        estimate,
        h("section.panel.stack.tight", h("h2.caption", t("Drag the cut")), scores.element, cutNote),
        legend,
      ),
    ),
  );
  const keys = [
    { keys: ["Y"], label: t("Wanted"), run: (text) => mark(text, "wanted") },
    { keys: ["N"], label: t("Not wanted"), run: (text) => mark(text, "unwanted") },
  ];
  fill(legend, list.keys(root, undo, keys));
  show();
  // While the first text is being read.
  postQuietly(`${path}/prepare`);
});

function textCard(task, text, isOpen, query, mark) {
  const marked = (part) => highlighted(part, { sought: query.split(/\s+/), for: text.words });
  const buttons = verdictButtons(
    isOpen,
    [t("Wanted"), () => mark(text, "wanted")],
    [t("Not wanted"), () => mark(text, "unwanted")],
    text.mark && text.mark === "wanted",
  );
  const score = h("span.score", { class: text.kept && "kept" }, signed(text.score));
  const title = text.title && h("h3", marked(text.title));
  if (!isOpen) return h(".line", score, h("", title, h("p.clipped", marked(text.text.slice(0, 400)))), buttons);

  const body = h("p.body", marked(text.text));
  const showAll = async () => fill(body, marked((await get(`/collections/${task.collection}/texts/${text.row}`)).text));
  if (!text.is_whole) body.append("… ", button(t("Show all"), showAll, { kind: "link" }));
  const origin = h("span.source", text.id, text.copies > 1 && ` · ${t("{n} copies", { n: text.copies })}`);
  return [
    h(".line", score, origin, buttons),
    title,
    body,
    reasons([
      [t("Nearest example"), text.nearest[0]],
      [t("Deciding words"), text.words.map((word) => h("mark.for", word))],
      [t("Against"), text.against.map((word) => h("mark.against", word))],
      [t("Shared meaning"), text.sememes.map((name) => chip(sememeName(name)))],
    ]),
  ];
}

function unreadEstimate({ estimate: { expected, low, high }, wanted, unwanted, unread }) {
  const rough = Number(expected.toPrecision(2));
  const read = h("span", { style: { width: `${(100 * wanted) / Math.max(wanted + expected, 1e-9)}%` } });
  const doubt =
    wanted + unwanted < 10 ? t("A rough guess, until you have marked ten.") : t("An estimate, not a guarantee.");
  return [
    h("h2.caption", t("Wanted texts still unread")),
    h(
      "p.figure",
      unread ? `≈ ${count(rough)}` : "0",
      unread > 0 && h("span.soft", t("likely {low} to {high}", { low, high })),
    ),
    h(".track", read),
    h("p.hint", t("{n} found so far.", { n: wanted }), !isChinese && " ", unread > 0 && doubt),
  ];
}

function nothingToShow({ shown, query }) {
  if (query) return emptyState("search", t("No text has these words."));
  if (shown === "unread")
    return emptyState("yes", t("Nothing is left to read"), t("Export the texts, or the profile for new ones."));
  return emptyState("filter", t("Nothing is marked so yet"), t("Press Y or N on an unread text."));
}
