// The menu, and which page an address shows.

import { get, watch } from "./api.js";
import { fill, h } from "./dom.js";
import { bindKeys } from "./keys.js";
import { isChinese, switchLanguage, t } from "./language.js";
import { apiPage } from "./pages/api.js";
import { codingPage } from "./pages/coding.js";
import { collectionsPage } from "./pages/collections.js";
import { expandPage } from "./pages/expand.js";
import { filterPage } from "./pages/filter.js";
import { peoplePage } from "./pages/people.js";
import { wordsPage } from "./pages/words.js";
import { button, emptyState, field, form } from "./parts/controls.js";
import { icon } from "./parts/icons.js";
import { clearFailures, report } from "./parts/tray.js";
import { PAGE_OF, addressOf, go, reloadWorkspace } from "./workspace.js";

const PAGES = {
  collections: [t("Collections"), collectionsPage],
  filter: [t("Filter"), filterPage],
  expand: [t("Expand"), expandPage],
  people: [t("People"), peoplePage],
  coding: [t("Coding"), codingPage],
  words: [t("Words"), wordsPage],
  api: [t("API"), apiPage],
};

async function show() {
  // The token comes after the #, which a browser neither sends nor logs.
  if (location.hash.startsWith("#token=")) {
    localStorage.token = decodeURIComponent(location.hash.slice("#token=".length));
    history.replaceState(null, "", "/");
  }
  const [, asked, ...rest] = location.hash.split("/");
  const name = Object.hasOwn(PAGES, asked) ? asked : "collections";
  const [title, page] = PAGES[name];
  const root = h(".page", { "aria-busy": true }, h(".waiting", t("Loading…")));
  document.title = `${title} · semsieve`;
  showMenu(name);
  bindKeys([]);
  clearFailures();
  // After the Back button, it would ask about a page that is gone.
  document.querySelector("dialog")?.close();
  fill(document.getElementById("page"), root).focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    await reloadWorkspace();
    if (root.isConnected) await page(root, decodeURIComponent(rest.join("/")));
  } catch (error) {
    fill(root, error.code === "token" ? tokenForm() : failed(error, name));
  }
  root.removeAttribute("aria-busy");
}

function showMenu(current) {
  const link = ([name, [title]]) =>
    h("a", { "href": `#/${name}`, "aria-current": name === current ? "page" : null }, icon(name), h("span", title));
  const other = { lang: isChinese ? "en" : "zh-CN", onclick: switchLanguage };
  fill(
    document.getElementById("menu"),
    h("a.brand", { href: "#/collections" }, h("img", { src: "/static/icon.svg", alt: "" }), "semsieve"),
    h(".links", Object.entries(PAGES).map(link)),
    h("button.language", other, icon("language"), isChinese ? "English" : "中文"),
  );
}

function failed(error, name) {
  const again = button(t("Try again"), show, { kind: "primary" });
  const back = h("a.button", { href: error.code === "missing" ? `#/${name}/new` : "#/collections" }, t("Go back"));
  return emptyState(
    "problem",
    t("This page could not be shown"),
    error.message,
    error.code !== "missing" && again,
    back,
  );
}

function tokenForm() {
  const token = h("input", { type: "password", required: true, pattern: "[!-~]+", autocomplete: "off" });
  const enter = () => {
    localStorage.token = token.value;
    return show();
  };
  const hint = t("It is at the end of the address that semsieve serve printed.");
  return h(
    ".narrow",
    h("h1", t("This server needs its token.")),
    form(enter, t("Continue"), field(t("Token"), token, hint)),
  );
}

/** Work that was started before this page was loaded goes on, and can still be cancelled. */
async function rejoinJobs() {
  const showResult = async (response) => {
    const made = await response.json().catch(() => null);
    if (made?.kind && location.hash === `#/${PAGE_OF[made.kind]}/new`) go(addressOf(made));
    else if (location.hash.split("/").length < 3) go(location.hash);
  };
  for (const job of await get("/jobs").catch(() => [])) watch(job).then(showResult, report);
}

// A file that is dropped beside the drop zone must not replace the app.
for (const name of ["dragover", "drop"]) {
  window.addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
window.addEventListener("hashchange", show);
show();
rejoinJobs();
