// The interface is written in English, and chinese.js has each string's translation.

import { CHINESE } from "./chinese.js";
import { literally } from "./dom.js";
import { CLAUSES } from "./messages.js";

export const isChinese = (localStorage.language ?? navigator.language).startsWith("zh");
const locale = isChinese ? "zh-CN" : "en";
document.documentElement.lang = locale;

/** `t("{n} text|{n} texts", { n })`: the form before the bar is for an `n` of 1. */
export function t(english, values = {}) {
  const forms = ((isChinese && CHINESE[english]) || english).split("|");
  return (values.n === 1 ? forms[0] : forms.at(-1)).replace(/{(\w+)}/g, (_, name) =>
    typeof values[name] === "number" ? count(values[name]) : values[name],
  );
}

const patterns = Object.entries(CLAUSES).map(([english, chinese]) => {
  const blanks = english.split("{}").map(literally).join("(.*?)");
  return [new RegExp(`^(.*?: )??${blanks}$`, "u"), chinese];
});

/** The server says "place: cause; remedy" in English. A clause that is not known stays as it is. */
export function fromServer(message) {
  if (!isChinese) return message;
  const translated = (clause) => {
    const [pattern, chinese] = patterns.find(([pattern]) => pattern.test(clause)) ?? [];
    if (!pattern) return clause;
    const [, place = "", ...blanks] = clause.match(pattern);
    return place + chinese.replace(/\$(\d)/g, (_, number) => blanks[number - 1]);
  };
  return message.split("; ").map(translated).join("；");
}

export const count = (number) => Math.round(number).toLocaleString(locale);
export const percent = (share) => `${Math.round(100 * share)}%`;
export const joined = (names) => names.join(names.some((name) => /\p{Script=Han}/u.test(name)) ? "、" : ", ");

export function signed(score, digits = 2) {
  const size = Math.abs(score).toFixed(digits);
  return (Number(size) === 0 ? "" : score < 0 ? "−" : "+") + size;
}

/** A sememe's name is "money|货币". */
export function sememeName(fullName) {
  const [name, label] = fullName.split("|");
  return (isChinese && label) || name;
}

export function switchLanguage() {
  localStorage.language = isChinese ? "en" : "zh";
  location.reload();
}
