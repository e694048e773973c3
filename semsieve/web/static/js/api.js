// Talking to the server. Slow work shows in the tray, from where it can be cancelled.

import { fromServer, t } from "./language.js";
import { showProgress } from "./parts/tray.js";

const otherTabs = new BroadcastChannel("changes");

export class Failure extends Error {
  constructor(code, detail) {
    const known = {
      offline: t("The server does not answer. Start semsieve serve again; every click so far is saved."),
      token: t("This server needs its token."),
      missing: t("This no longer exists. It may have been deleted."),
      undo: t("There is nothing to undo."),
      cancelled: t("Cancelled."),
      fault: t("Something went wrong in the server. Its terminal has the details."),
    };
    super(known[code] ?? fromServer(detail));
    this.code = code;
  }
}

export const get = (path, query) => send("GET", path, { query });
export const post = (path, body, query) => send("POST", path, { body, query });

/** For work that nobody is waiting for. It shows no progress, and what needs it later will report a failure. */
export const postQuietly = (path) => request("POST", path, { prefer: "wait" }).catch(() => null);

export async function send(method, path, options) {
  const response = await answer(await request(method, path, options));
  if (method !== "GET") otherTabs.postMessage(path);
  return response.json();
}

/** Or a verdict in this tab could overwrite, unseen, one that was just given in another. */
export function whenChangedElsewhere(root, path, reload) {
  if (root.isConnected) otherTabs.onmessage = ({ data }) => root.isConnected && data.startsWith(`${path}/`) && reload();
}

export async function download(path, query) {
  const response = await answer(await request("GET", path, { query }));
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Only XMLHttpRequest tells how far an upload has come. */
export async function upload(path, files, query) {
  const form = new FormData();
  for (const file of files) form.append("file", file, file.name);
  const sending = new XMLHttpRequest();
  const shown = showProgress(() => sending.abort());
  const response = await new Promise((resolve, reject) => {
    sending.open("POST", address(path, query));
    for (const [name, value] of Object.entries(headers())) sending.setRequestHeader(name, value);
    sending.upload.onprogress = ({ loaded, total }) => {
      // Once the server has it all, aborting would no longer stop it.
      shown.update({ name: files[0].name, stage: "uploading", share: loaded / total, can_cancel: loaded < total });
    };
    sending.onload = () => resolve(new Response(sending.responseText, { status: sending.status }));
    sending.onabort = () => reject(new Failure("cancelled"));
    sending.onerror = () => reject(new Failure("offline"));
    sending.send(form);
  }).finally(shown.remove);
  return (await answer(response)).json();
}

/** Follow a job to its end, and return the response that it ends with. */
export async function watch(progress) {
  const path = `/jobs/${progress.id}`;
  const shown = showProgress(() => request("DELETE", path));
  try {
    for (; !progress.is_done; progress = await get(path)) shown.update(progress);
    return await answer(await request("GET", `${path}/answer`));
  } finally {
    shown.remove();
  }
}

async function answer(response) {
  if (response.status === 202) return watch(await response.json());
  if (response.ok) return response;
  const { code, detail } = await response.json().catch(() => ({ code: "fault" }));
  throw new Failure(code, detail);
}

function request(method, path, { query, body, ...more } = {}) {
  const sent = { ...headers(), "content-type": "application/json", ...more };
  const options = { method, headers: sent, body: JSON.stringify(body) };
  return fetch(address(path, query), options).catch(() => Promise.reject(new Failure("offline")));
}

function address(path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => [value].flat().map((item) => [name, item]));
  const search = new URLSearchParams(given.filter(([, value]) => value != null && value !== ""));
  return `${path.endsWith(".json") ? "" : "/api"}${path}?${search}`;
}

function headers() {
  return { prefer: "respond-async", ...(localStorage.token && { authorization: `Bearer ${localStorage.token}` }) };
}
