// The people who were found: a queue of the unsure ones, and a table of all.

import { get, post, whenChangedElsewhere } from "../api.js";
import { fill, h } from "../dom.js";
import { joined, t } from "../language.js";
import { ask, button, emptyState, field, meter, notesOf, searchBox, select, tabs } from "../parts/controls.js";
import { ReviewList, pageButtons, turns, undoButton, verdictButtons } from "../parts/review.js";
import { exportMenu, taskHeading, taskPage } from "../parts/tasks.js";
import { announce, note } from "../parts/tray.js";
import { peopleForm } from "./people-form.js";
import { biographyReader, evidenceOf, fieldName, loadFields, personDetails, placeOf } from "./person.js";

const PAGE = 30;

export const peoplePage = taskPage("people", peopleForm, async (root, task) => {
  const path = `/people/${task.id}`;
  const [conditions, page] = [{}, { offset: 0, limit: PAGE }];
  const [counts] = await Promise.all([get(path, { limit: 0 }), loadFields()]);
  let tab = counts.unsure ? "unsure" : counts.in_field ? "in" : "all";
  const query = () => ({ ...conditions, unsure: tab === "unsure", in_field: tab === "in" || null });
  const view = () => ({ ...query(), ...page });
  let result = await get(path, view());

  const { next, ifIdle } = turns(root, (answer) => ((result = answer), show()));
  whenChangedElsewhere(root, path, () => next(() => get(path, view())));
  const look = (offset = 0) => (list.restart(), next(() => ((page.offset = offset), get(path, view()))));
  const correct = (person, changes) =>
    ifIdle(() => post(`${path}/corrections`, { person: person.id, ...changes }, view()));
  const undo = () => next(() => post(`${path}/undo`, undefined, view()));
  const retrain = () =>
    ifIdle(() => post(`${path}/retrain`, undefined, view()).then((answer) => (note(t("Retrained.")), answer)));
  const edit = async (person) => {
    const changes = await askForChanges(person);
    if (changes) correct(person, changes);
  };

  function personRow(person, isOpen) {
    const verdict =
      result.question && h("span.verdict", { class: person.in_field && "kept" }, person.in_field ? t("In") : t("Out"));
    const name = h("h3", person.name || t("Unnamed"));
    const reliability = result.question && h(".row.close", verdict, meter(person.reliability));
    if (!isOpen) {
      const work = h(
        "",
        h("p.clipped.strong", fieldName(person.subfield ?? person.field) || "–"),
        h("p.clipped", joined(person.occupations)),
      );
      const evidence = h("p.clipped.two", person.evidence.length ? evidenceOf(person.evidence[0]) : "–");
      return h(".cells", h("", name, h("p.clipped", placeOf(person))), work, evidence, reliability);
    }
    const judging = (value) => () => correct(person, { in_field: value });
    const buttons =
      result.question &&
      verdictButtons(true, [t("In the field"), judging(true)], [t("Not in the field"), judging(false)]);
    const actions = h(
      ".row",
      buttons,
      button(t("Correct details"), () => edit(person), { key: "E" }),
    );
    return [h(".row.apart", name, reliability), actions, personDetails(person)];
  }

  const columns = [t("Person"), t("Field, occupation"), t("Evidence"), result.question && t("Reliability")];
  const list = new ReviewList({
    keyOf: ({ id }) => id,
    draw: personRow,
    before: (_, previous) =>
      !previous &&
      h(
        "li.cells.header",
        { "aria-hidden": true },
        columns.map((name) => h("span", name)),
      ),
  });
  const [views, facets, pager, summary, legend] = [
    h(""),
    h(".facets"),
    h(".row.end"),
    h("section.panel.stack.tight"),
    h(""),
  ];

  function show() {
    const { people, found, question, total, in_field, unsure, unlearned, tallies, problems, changed } = result;
    if (!people.length && page.offset) return look();
    const choices = [
      ["unsure", t("To review"), unsure],
      ["in", t("In the field"), in_field],
      ["all", t("Everyone"), total],
    ];
    fill(
      views,
      tabs(question ? choices : choices.slice(2), tab, (chosen) => ((tab = chosen), look())),
    );
    const facet = (name, label, nameOf) => {
      const onchange = ({ target }) => ((conditions[name] = target.value), look());
      const options = tallies[name].map(([value, number]) => [value, `${nameOf(value)} (${number})`]);
      return select([["", label], ...options], conditions[name], { "aria-label": label, "data-key": name, onchange });
    };
    fill(
      facets,
      facet("field", t("All fields"), fieldName),
      facet("subfield", t("All sub-fields"), fieldName),
      facet("occupation", t("All occupations"), String),
    );
    list.show(people, changed, nobodyToShow(total, tab, Object.values(conditions).some(Boolean)));
    fill(pager, pageButtons(page, found, look));
    fill(
      summary,
      h("h2.caption", question ? t("Field: {name}", { name: fieldName(question) }) : t("No field was asked for")),
      question && !unlearned && h("p.hint", t("Correct a few, and the finder can be retrained on them.")),
      question &&
        unlearned > 0 &&
        button(t("Retrain with {n} correction|Retrain with {n} corrections", { n: unlearned }), retrain, {
          symbol: "learn",
        }),
      notesOf(t("Pages that could not be read"), problems),
    );
    if (changed != null) announce(list.current?.name);
  }

  const search = searchBox(t("Search"), (words) => ((conditions.words = words), look()));
  const which = select(
    [
      ["in", t("In the field")],
      ["shown", t("As searched now")],
      ["all", t("Everyone")],
    ].slice(result.question ? 0 : 1),
  );
  const exported = () => ({ in: { in_field: true }, shown: query(), all: {} })[which.value];
  fill(
    root,
    taskHeading(
      task,
      exportMenu(path, {
        query: exported,
        top: field(t("People"), which),
        bottom: ["database", t("Database, for the command line")],
      }),
    ),
    h(
      ".columns",
      h("section.stack.table", h(".toolbar", views, search, undoButton(undo)), facets, list.element, pager),
      h("aside", summary, biographyReader(), legend),
    ),
  );
  const judged = [
    { keys: ["Y"], label: t("In the field"), run: (person) => correct(person, { in_field: true }) },
    { keys: ["N"], label: t("Not in the field"), run: (person) => correct(person, { in_field: false }) },
  ];
  fill(
    legend,
    list.keys(root, undo, [
      ...(result.question ? judged : []),
      { keys: ["E"], label: t("Correct details"), run: edit },
    ]),
  );
  show();
});

async function askForChanges(person) {
  const labels = {
    name: t("Full name"),
    field: t("Field"),
    subfield: t("Sub-field"),
    occupations: t("Occupations"),
    post: t("Post"),
    institution: t("Institution"),
  };
  const inputs = Object.keys(labels).map((name) =>
    h("input", { name, maxlength: 200, value: joined([person[name] ?? ""].flat()) }),
  );
  if (
    !(await ask(
      t("Correct details"),
      h(
        ".pair",
        inputs.map((input) => field(labels[input.name], input)),
      ),
      t("Save"),
    ))
  )
    return null;
  const changed = inputs.filter((input) => input.value !== input.defaultValue);
  return changed.length ? Object.fromEntries(changed.map(({ name, value }) => [name, value])) : null;
}

function nobodyToShow(total, tab, isSearching) {
  if (!total)
    return emptyState(
      "people",
      t("Nobody was found"),
      t("The collection should hold profiles, biographies or staff lists."),
    );
  if (isSearching || tab !== "unsure")
    return emptyState("search", t("Nobody fits"), t("Try fewer conditions, or look at everyone."));
  return emptyState(
    "yes",
    t("Nothing is left to review"),
    t("Retrain, so that the others gain from your corrections."),
  );
}
