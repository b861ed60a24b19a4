// The server draws everything. This sends forms to the JSON routes, and fetches parts again when they change.
"use strict";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const revision = () => Number(byId("table")?.dataset.revision);
const located = (path) => `${path}${path.includes("?") ? "&" : "?"}lang=${root.dataset.lang}`;
let chosen = {}; // The first two of the three clicks: who, and what.
let oddsAsked = 0;

async function post(route, body) {
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(located(`/api/${route}`), options);
    return { ...(await response.json()), status: response.status };
  } catch {
    return { error: byId("troubles").dataset.offline };
  }
}

// With `keep`, what the referee has typed, opened and focused outlives the new copy.
async function refill(id, path, keep = true) {
  const holder = byId(id);
  const ticket = (holder.ticket = (holder.ticket || 0) + 1);
  const html = await (await fetch(located(path))).text();
  if (ticket !== holder.ticket) return;
  const typed = keep ? all("input, select", holder).filter(isEdited) : [];
  const opened = keep ? all("details[open][id]", holder) : [];
  const focused = holder.contains(document.activeElement) && document.activeElement.id;
  holder.innerHTML = html;
  for (const old of typed) Object.assign(byId(old.id) || {}, { value: old.value, checked: old.checked });
  for (const old of opened) byId(old.id)?.setAttribute("open", "");
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function isEdited(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.elements) return [...field.elements].some(isEdited);
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
  return field.value !== field.defaultValue;
}

async function showPanel(keep) {
  await refill("panel", `/part/panel?show=${location.hash.slice(1)}`, keep);
  for (const link of all("nav a")) link.ariaCurrent = link.hash === location.hash ? "page" : null;
  askOdds();
}

async function showBoard() {
  await refill("board", "/part/board");
  showChoice();
}

function readForm(form) {
  const read = { bare: [], inputs: {}, options: {} };
  for (const field of all("input:not(.several *), select, .several", form)) {
    const ticked = all(":checked", field).map((box) => box.value).join(",");
    const value = field.elements ? ticked : field.type === "checkbox" ? field.checked : field.value.trim();
    if ("changedOnly" in form.dataset ? !isEdited(field) : !value) continue;
    if ("split" in field.dataset) read.bare.push(...value.split(/\s+/));
    else if ("bare" in field.dataset) read.bare.push(value);
    else if (field.name.startsWith("--")) read.options[field.name.slice(2)] = value;
    else read.inputs[field.name] = value === "" ? "nothing" : value;
  }
  return read;
}

function wordsOf(form) {
  const { bare, inputs, options } = readForm(form);
  const named = Object.entries(inputs).map(([name, value]) => `${name}=${value}`);
  const flags = Object.entries(options).map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
  return [...JSON.parse(form.dataset.words), ...bare, ...named, ...flags];
}

function requestOf(form) {
  const { inputs, options } = readForm(form);
  if (form.dataset.kind === "eval") return ["eval", { action: form.dataset.action, inputs, ...options }];
  if (form.dataset.kind === "roll") return ["roll", { expression: inputs.line || "" }];
  return ["command", { command: form.dataset.kind === "line" ? inputs.line || "help" : wordsOf(form) }];
}

function clearProblems(within) {
  for (const problem of all(".problem", within)) problem.textContent = "";
  for (const field of all("[aria-invalid]", within)) field.removeAttribute("aria-invalid");
}

function fieldFor(form, answer) {
  return form && all("[name]", form).find((field) => [answer.input, `--${answer.input}`].includes(field.name));
}

// The server asks for a missing input by its option, which a form does not have.
function wording(field, answer) {
  const label = field?.labels?.[0] || field?.firstElementChild;
  return field && !field.value ? `${root.dataset.fill} ${label.textContent.replace("*", "").trim()}` : answer.error;
}

function showProblem(form, answer) {
  const field = fieldFor(form, answer);
  field?.setAttribute("aria-invalid", "true");
  field?.closest("details")?.setAttribute("open", "");
  const place = field?.closest(".field")?.querySelector(".problem") || (form ? all(".problem", form).at(-1) : byId("table-problem"));
  place.textContent = wording(field, answer);
  return place;
}

async function askOdds() {
  const form = byId("action");
  if (!form) return;
  const ticket = ++oddsAsked;
  const [route, body] = requestOf(form);
  if (route === "command") body.command = body.command.slice(1).filter((word) => !word.startsWith("--dice"));
  const answer = await post("odds", body);
  if (ticket !== oddsAsked || !form.isConnected) return;
  if (answer.status === 429) return void setTimeout(askOdds, 300);
  if (form.edited) clearProblems(form);
  form.edited = false;
  byId("odds").innerHTML = answer.html || "<p class='about'></p>";
  if (fieldFor(form, answer)?.value) showProblem(form, answer);
  else if (answer.error) byId("odds").firstChild.textContent = wording(fieldFor(form, answer), answer);
}

// `form` is where a problem is shown; without one, it is shown above the cards.
async function send(route, body, form) {
  if (document.body.ariaBusy) return false;
  document.body.ariaBusy = "true";
  try {
    clearProblems(document);
    const answer = await post(route, route === "command" ? { ...body, revision: revision() } : body);
    if (route === "command" && (answer.status === 409 || !answer.error)) await showBoard();
    if (answer.error) {
      const place = showProblem(form, answer);
      if (answer.outcome === "refused") offerForce(place, route, body, form);
      place.scrollIntoView({ block: "nearest" });
      return false;
    }
    byId("result").innerHTML = answer.html;
    if (!byId("board")) byId("result").scrollIntoView({ block: "nearest" });
    for (const id of ["own-dice", "table-dice"]) if (byId(id)) byId(id).value = "";
    if (byId("own-force")) byId("own-force").checked = false;
    if (route === "command") await showPanel(!form || form.id === "action" || form.id === "line");
    return true;
  } finally {
    document.body.ariaBusy = null;
  }
}

function offerForce(place, route, body, form) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: root.dataset.force });
  const command = typeof body.command === "string" ? `${body.command} --force` : [...(body.command || []), "--force"];
  button.onclick = () => send(route, route === "command" ? { command } : { ...body, force: true }, form);
  place.append(button);
}

function withTableDice(words) {
  const dice = byId("table-dice").value.trim();
  return dice && !words.some((word) => word.startsWith("--dice")) ? [...words, `--dice=${dice}`] : words;
}

function showChoice() {
  for (const button of all(".who")) button.ariaPressed = button.dataset.id === chosen.who;
  for (const button of all("#quick button")) button.ariaPressed = button.dataset.action === chosen.what;
  byId("quick").hidden = !chosen.who;
  byId("quick").classList.toggle("aiming", Boolean(chosen.what));
  byId("asking").textContent = byId("asking").dataset[chosen.what ? "whom" : "what"];
}

async function chooseWho(id) {
  const { who, what, ready } = chosen;
  chosen = what || id === who ? {} : { who: id };
  showChoice();
  if (!what) return void byId("quick").querySelector("button.primary, button")?.focus({ preventScroll: true });
  await ready;
  byId("role-target").value = id;
  await send("command", { command: withTableDice(wordsOf(byId("action"))) });
}

async function chooseWhat(button) {
  const { action, role, aimed } = button.dataset;
  const who = chosen.who;
  if (chosen.what === action) return void ((chosen = { who }), showChoice());
  const keep = byId("action")?.dataset.action === action && byId(`role-${role}`).value === who;
  history.replaceState(null, "", `#rule:${encodeURIComponent(action)}`);
  const ready = showPanel(keep).then(() => {
    byId(`role-${role}`).value = who;
    askOdds();
  });
  chosen = aimed === undefined ? {} : { who, what: action, ready };
  showChoice();
  await ready;
  if (aimed === undefined) (byId("action").querySelector("input:not([type=checkbox]), button") || byId("panel")).focus();
}

function search() {
  const wanted = byId("search").value.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase().replace(/[- ]/g, "_");
  for (const entry of all("#index li")) entry.hidden = !entry.dataset.words.includes(wanted);
  for (const chapter of all("#index section")) chapter.hidden = !chapter.querySelector("li:not([hidden])");
}

async function watch() {
  const troubles = byId("troubles");
  let lines = [troubles.dataset.offline];
  try {
    const state = await (await fetch(located("/api/state"))).json();
    lines = state.error ? [state.error] : state.problems;
    const newRules = state.rules !== undefined && String(state.rules) !== root.dataset.rules;
    const newPlay = typeof state.revision === "number" && state.revision !== revision();
    if (newRules) await refill("index", "/part/index").then(search);
    if ((newRules || newPlay) && !document.body.ariaBusy) {
      await Promise.all([byId("board") && showBoard(), showPanel(true)]);
      root.dataset.rules = state.rules;
    }
  } catch {
    // The line about the server stands.
  }
  if (troubles.textContent !== lines.join("\n")) troubles.textContent = lines.join("\n");
  troubles.hidden = !lines.length;
  setTimeout(watch, 800);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if ((await send(...requestOf(form), form)) && form.dataset.kind === "line") form.reset();
});

document.addEventListener("input", (event) => {
  if (event.target.id === "search") search();
  if (event.target.form?.id !== "action") return;
  event.target.form.edited = true;
  clearTimeout(askOdds.timer);
  askOdds.timer = setTimeout(askOdds, 120);
});

document.addEventListener("click", (event) => {
  if (event.target.closest(".skip")) return void (event.preventDefault(), byId("panel").focus());
  const button = event.target.closest("button");
  if (!button) return;
  if (button.matches(".who")) chooseWho(button.dataset.id);
  else if (button.matches("#quick button")) chooseWhat(button);
  else if (button.dataset.words && event.detail < 2) send("command", { command: withTableDice(JSON.parse(button.dataset.words)) });
  else if (button.id === "theme") {
    const dark = (root.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
    localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
  } else if (button.id === "language") {
    document.cookie = `arbitro_lang=${button.lang}; max-age=31536000; samesite=lax`;
    history.replaceState(null, "", `/${location.hash}`);
    location.reload();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && byId("board")) (chosen = {}), showChoice();
  if (event.key === "/" && !event.target.matches("input, select")) event.preventDefault(), byId("search").focus();
  if (event.key === "Enter" && event.target.id === "search") byId("index").querySelector("section li:not([hidden]) a")?.click();
});

addEventListener("hashchange", async () => {
  if (byId("board")) (chosen = {}), showChoice();
  await showPanel(false);
  byId("panel").querySelector("h2")?.focus();
});

if (localStorage.theme) root.dataset.theme = localStorage.theme;
if (location.hash) showPanel(false);
watch();
