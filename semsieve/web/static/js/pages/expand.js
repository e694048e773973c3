// A list that grows from seeds, and is ranked again after every verdict.

import { get, post, send, whenChangedElsewhere } from "../api.js";
import { fill, h, highlighted } from "../dom.js";
import { fromServer, joined, sememeName, t } from "../language.js";
import { button, chip, emptyState, field, form, meter, select } from "../parts/controls.js";
import { linkGraph } from "../parts/graph.js";
import { ReviewList, quotation, turns, undoButton, verdictButtons } from "../parts/review.js";
import { collectionPicker, exportMenu, openWhenMade, showForm, taskHeading, taskPage } from "../parts/tasks.js";
import { announce } from "../parts/tray.js";
import { go, handover, takeHandover } from "../workspace.js";

const [PAGE, LONGEST] = [40, 2000];
const KINDS = {
  list: t("list"),
  column: t("table column"),
  row: t("table row"),
  paragraph: t("paragraph"),
  enumeration: t("enumeration"),
  section: t("section"),
  sentence: t("sentence"),
  sememes: t("shared meaning"),
  keyword: t("keyword of"),
};

function listForm(root) {
  const collection = collectionPicker(takeHandover().collection, t("None: use the built-in dictionary"));
  const goal = select([
    ["members", t("More members of the same set")],
    ["terms", t("More terms of the same field")],
  ]);
  const seeds = h("input", { placeholder: t("Canada, France") });
  const grow = () => {
    if (!seeds.value.trim()) throw new Error(t("Type at least one seed."));
    if (goal.value === "terms" && !collection.chosen())
      throw new Error(t("A field's terms grow from texts. Choose a collection."));
    return openWhenMade(
      root,
      post("/lists", { seeds: seeds.value, goal: goal.value, collection: collection.chosen() }),
    );
  };
  const fields = [
    field(t("Seeds"), seeds, t("Two or three, with commas between.")),
    field(t("Look for"), goal),
    field(t("Collection"), collection),
  ];
  showForm(
    root,
    t("New list"),
    t("Name a few things, and get the others with the evidence for each."),
    "members",
    form(grow, t("Grow the list"), fields),
  );
  seeds.focus();
}

export const expandPage = taskPage("list", listForm, async (root, task) => {
  const path = `/lists/${task.id}`;
  const view = { limit: null };
  let [grown, shown, graphs] = [await get(path), PAGE, new Map()];

  const { next, ifIdle } = turns(root, (answer) => ((grown = answer), graphs.clear(), show()));
  whenChangedElsewhere(root, path, () => next(() => get(path, view)));
  const judge = (name, verdict) => ifIdle(() => post(`${path}/verdicts`, { name, verdict }, view));
  const undo = () => next(() => post(`${path}/undo`, undefined, view));
  const seed = (method, seeds) => (
    list.restart(),
    next(() => send(method, `${path}/seeds`, { body: { seeds }, query: view }))
  );
  const lookFurther = () => {
    const isHidden = shown < grown.candidates.length;
    shown += PAGE;
    return isHidden
      ? show()
      : next(() => get(path, Object.assign(view, { limit: Math.min(LONGEST, grown.candidates.length + PAGE) })));
  };
  const findPeople = () => {
    const likely = grown.candidates.filter(({ score }) => !view.limit || score > 0.5).map(({ name }) => name);
    Object.assign(handover, {
      terms: [...grown.seeds, ...grown.accepted, ...likely],
      from: task.collection,
      goal: grown.goal,
    });
    go("#/people/new");
  };

  function picture(name) {
    const frame = h("figure");
    if (!graphs.has(name))
      graphs.set(
        name,
        get(`${path}/links`, { ...view, name }).catch(() => null),
      );
    graphs.get(name).then((links) => links?.edges.length && fill(frame, linkGraph(links, KINDS)));
    return frame;
  }

  function candidateCard({ name, score, aliases, evidence }, isOpen) {
    const buttons = verdictButtons(
      isOpen,
      [t("Accept"), () => judge(name, "accepted")],
      [t("Reject"), () => judge(name, "rejected")],
    );
    const line = h(
      ".line",
      meter(score),
      h("h3", name, aliases.length > 0 && h("span.soft", ` ${joined(aliases)}`)),
      buttons,
    );
    const marked = { sought: [...grown.seeds, ...grown.accepted], for: [name, ...aliases] };
    const quote = ({ kind, text, source }) =>
      quotation(
        kind === "sememes" ? joined(text.split(", ").map(sememeName)) : highlighted(text, marked),
        KINDS[kind] ?? kind,
        source,
      );
    return [line, isOpen && h(".evidence", h("ul.quotes", evidence.map(quote)), picture(name))];
  }

  const list = new ReviewList({ keyOf: ({ name }) => name, draw: candidateCard });
  const [counter, notices, further, seeds, verdicts, legend] = [
    h("h2"),
    h(".stack.tight"),
    h(".row.end"),
    h(".row.close"),
    h(".contents"),
    h(""),
  ];

  function show() {
    const { candidates, accepted, rejected, changed } = grown;
    fill(counter, t("{n} candidate|{n} candidates", { n: candidates.length }));
    fill(notices, noticesOf(grown, seed));
    const ended = emptyState(
      "expand",
      t("No further candidates"),
      t("The set seems to end here. Look further, or add a seed."),
    );
    list.show(candidates.slice(0, shown), changed, ended);
    fill(
      further,
      (candidates.length >= (view.limit ?? 0) || shown < candidates.length) && button(t("Look further"), lookFurther),
    );
    const removable = (name, remove) =>
      chip(name, button(t("Remove {name}", { name }), remove, { symbol: "no", isBare: true, kind: "plain" }));
    const without = (name) => () =>
      seed(
        "PUT",
        grown.seeds.filter((other) => other !== name),
      );
    fill(
      seeds,
      grown.seeds.map((name) => (grown.seeds.length > 1 ? removable(name, without(name)) : chip(name))),
    );
    const panel = (title, names) =>
      names.length > 0 &&
      h(
        "section.panel.stack.tight",
        h("h2.caption", title),
        h(
          ".row.close.scrolling",
          names.toReversed().map((name) => removable(name, () => judge(name, null))),
        ),
      );
    fill(
      verdicts,
      panel(t("Accepted: {n}", { n: accepted.length }), accepted),
      panel(t("Rejected: {n}", { n: rejected.length }), rejected),
    );
    if (changed != null) announce(list.current?.name);
  }

  const typed = h("input", { "placeholder": t("Add a seed"), "aria-label": t("Add a seed") });
  const onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) seed("POST", typed.value);
    typed.value = "";
  };
  const exporting = exportMenu(path, { query: () => view, formats: [["txt", t("Plain list, for --terms")]] });
  fill(
    root,
    taskHeading(task, button(t("Find people with these"), findPeople, { symbol: "people" }), exporting),
    h(
      ".columns",
      h("section.stack", h(".toolbar", counter, undoButton(undo)), notices, list.element, further),
      h(
        "aside",
        h("section.panel.stack.tight", h("h2.caption", t("Seeds")), seeds, h("form", { onsubmit }, typed)),
        verdicts,
        legend,
      ),
    ),
  );
  const keys = [
    { keys: ["Y"], label: t("Accept"), run: ({ name }) => judge(name, "accepted") },
    { keys: ["N"], label: t("Reject"), run: ({ name }) => judge(name, "rejected") },
  ];
  fill(legend, list.keys(root, undo, keys));
  show();
});

function noticesOf({ goal, seeds, unknown, sets, notes }, seed) {
  const missing = ({ name, near_spellings, stand_in, is_mentioned }) => {
    if (stand_in)
      return h(".notice", t("“{name}” was not found, so “{other}” stands in for it.", { name, other: stand_in }));
    if (is_mentioned) return h(".notice", t("“{name}” is in the texts, but was not taken for a name.", { name }));
    const replace = (near) =>
      button(near, () =>
        seed(
          "PUT",
          seeds.map((own) => (own === name ? near : own)),
        ),
      );
    const offers = seeds.includes(name) &&
      near_spellings.length > 0 && [t("Did you mean:"), near_spellings.map(replace)];
    return h(".notice.row", t("“{name}” was not found.", { name }), offers);
  };
  // A meaning is chosen by adding its surest members to the seeds.
  const meaning = ({ label, examples, seeds: fitting }, at) =>
    button([label && h("strong", label), joined(examples)], () => seed("PUT", [...fitting, ...examples.slice(0, 2)]), {
      "kind": "choice",
      "aria-pressed": at === 0,
    });
  return [
    unknown.map(missing),
    sets.length > 0 &&
      h(".notice.stack.tight", t("The seeds have several meanings. Which one do you want?"), sets.map(meaning)),
    goal === "terms" && notes.map((note) => h(".notice", fromServer(note))),
  ];
}
