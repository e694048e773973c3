// One person: their details, the evidence, and reading a pasted biography.

import { get, post } from "../api.js";
import { fill, h, highlighted } from "../dom.js";
import { fromServer, isChinese, joined, t } from "../language.js";
import { chip, form, more } from "../parts/controls.js";
import { quotation, reasons } from "../parts/review.js";

const KINDS = {
  occupation: t("occupation"),
  post: t("post"),
  interests: t("interests"),
  institution: t("institution"),
  education: t("education"),
  text: t("profile"),
  paper: t("paper"),
  listed: t("listed with"),
  classifier: t("classifier"),
  label: t("label"),
};

export const fields = [];

export async function loadFields() {
  if (!fields.length) fields.push(...(await get("/fields")));
}

/** In the interface's language, if the field is a known one. */
export function fieldName(name) {
  const known = isChinese && fields.find(({ path, names }) => path === name || names[0] === name);
  return (known && known.names.find((own) => /\p{Script=Han}/u.test(own))) || name;
}

const fieldsOf = (person) => [person.field, person.subfield].filter(Boolean).map(fieldName).join(" › ");
export const placeOf = (person) => [person.post, person.institution].filter(Boolean).join(" · ");

export function evidenceOf({ kind, text, terms }) {
  if (kind === "correction") return t("Decided by you");
  return highlighted(["classifier", "label", "listed"].includes(kind) ? fromServer(text) : text, { for: terms });
}

export function personDetails(person) {
  const quote = (own) => quotation(evidenceOf(own), KINDS[own.kind], own.source !== person.source && own.source);
  return [
    reasons([
      [t("Occupations"), person.occupations.map((name) => chip(name))],
      [t("Field"), fieldsOf(person)],
      [t("Post"), placeOf(person)],
      [t("Interests"), joined(person.interests)],
      [t("Education"), joined(person.education)],
      [t("Source"), joined(person.sources ?? [])],
    ]),
    person.evidence.length
      ? h("ul.quotes", person.evidence.map(quote))
      : h("p.soft", t("Nothing in the profile speaks of a field.")),
  ];
}

export function biographyReader() {
  const [text, found] = [
    h("textarea", { "rows": 5, "required": true, "aria-label": t("Paste a biography") }),
    h(".stack", { "aria-live": "polite" }),
  ];
  const read = async () => {
    const people = await post("/biographies", { texts: [text.value] });
    const card = (person) => h("article.stack.tight", person.name && h("h3", person.name), personDetails(person));
    fill(found, people.length ? people.map(card) : h("p.soft", t("This text seems to be about nobody.")));
  };
  const reader = more(t("Paste a biography"), form(read, t("Show occupations"), text), found);
  // A narrow window needs the room for the people.
  reader.open = innerWidth > 860;
  return h("section.panel", reader);
}
