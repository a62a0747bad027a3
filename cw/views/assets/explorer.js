// The explorer's controls. Names reach the page only as text nodes or canvas text.
// The address holds the result and the place that are shown, so Back and reload keep to the walk.
import { GraphCanvas, drawSizes } from "./drawing.js";

const $ = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en", Number.isInteger(number) ? {} : { maximumSignificantDigits: 4 });
let state, here, sweep, timer, latest;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The server's answer or, once the page has said what went wrong, null.
async function ask(path, fields = {}, method = "GET") {
  const signed = { ...fields, session: state?.session };
  let answer;
  try {
    const response = await (method === "GET"
      ? fetch(`${path}?${new URLSearchParams(signed)}`)
      : fetch(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(signed) }));
    answer = response.ok ? await response.json() : { error: "The server does not know this place or option." };
  } catch {
    answer = { error: "The server has stopped. Start cw explore again, on the same port to keep this place.", stale: true };
  }
  $("trouble").hidden = !answer.error;
  $("error").textContent = answer.error ?? "";
  $("reload").hidden = !answer.stale;
  return answer.error ? null : answer;
}

const address = (place) => `#${new URLSearchParams({ result: here.result, ...place })}`;
const resultOf = (key) => state.results.find((result) => result.key === key);

// Only a place that opens joins the history.
async function walkTo(place) {
  if (await open({ result: here.result, ...place }) && address(here) !== location.hash) history.pushState(null, "", address(here));
}

async function followAddress() {
  const place = { result: state.results[0].key, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  // A result's key is its options, so a restarted server can make it again.
  for (const key of [place.result, place.kind === "moved" && place.target]) {
    if (key && !resultOf(key)) await cluster(optionsOf(key));
  }
  return open(place);
}

function optionsOf(key) {
  try {
    return JSON.parse(key);
  } catch {
    return {};
  }
}

async function open(place) {
  const request = (latest = ask("view", place));
  const view = await request;
  if (request !== latest) return false;
  if (here) $("result").value = here.result;
  if (!view) return false;
  here = place;
  pause();
  showTip();
  graph.show(view);
  sweep = lastSweep();
  const partial = (place.kind || view.nodes[0]?.members) && view.nodes.length < view.total;
  $("caption").textContent = view.title + (partial ? ` (${count(view.nodes.length)} drawn)` : "");
  showResult();
  $("list").tHead.rows[0].replaceChildren(...view.columns.map((name) => element("th", {}, name)));
  $("list").tBodies[0].replaceChildren();
  addRows(view.rows);
  $("listing").scrollTop = 0;
  draw();
  return true;
}

function showResult() {
  const { sizes, sweeps, converged } = resultOf(here.result);
  $("result").value = here.result;
  $("outcome").textContent = `${count(sizes.length)} classes` + (sweeps ? `; ${converged ? "converged" : "not converged"} after ${sweeps} sweeps.` : ".")
    + (sweeps && state.rarer ? ` The ${count(state.rarer)} rarer words are saved with class -1.` : "");
  const others = state.results.filter(({ key }) => key !== here.result);
  $("against").replaceChildren(new Option("choose a clustering", ""), ...others.map(({ name, key }) => new Option(name, key)));
  $("against").value = here.kind === "moved" ? here.target : "";
  $("against").disabled = !others.length;
}

function addRows(rows) {
  for (const { cells: [name, ...figures], kind, target } of rows) {
    const link = element("a", { href: address({ kind, target }), dir: "auto" }, name);
    const cells = figures.map((cell) => typeof cell === "number" ? element("td", { className: "number" }, count(cell)) : element("td", { dir: "auto" }, cell));
    $("list").tBodies[0].append(element("tr", {}, element("td", {}, link), ...cells));
  }
  const left = graph.view.total - $("list").tBodies[0].rows.length;
  Object.assign($("more"), { hidden: !left, disabled: false, textContent: `Show more (${count(left)} left)` });
}

export const graph = new GraphCanvas($("graph"), showTip, (node, event) =>
  walkTo(node.members || event.shiftKey ? { kind: "class", target: node.class } : { kind: "node", target: node.target }));

const lastSweep = () => graph.view.nodes[0]?.history.length ?? 0;

// Before the first sweep every node is in a class of its own.
function colourNumber(node) {
  if (!lastSweep() || node.class < 0) return node.colour;
  return sweep ? node.history[sweep - 1] : graph.view.nodes.indexOf(node);
}

function draw() {
  const colour = (node) => (node.class < 0 ? "#c8c8c8" : state.colours[colourNumber(node) % state.colours.length]);
  graph.draw({ colour, labels: $("labels").checked, size: $("node-size").valueAsNumber });
  for (const id of ["back", "play", "step"]) $(id).disabled = !lastSweep();
  const classes = new Set(graph.view.nodes.map(colourNumber)).size;
  const reason = resultOf(here.result).sweeps ? "open a class or a node to see them" : "to see sweeps, show another clustering";
  $("sweep").textContent = lastSweep() ? `sweep ${sweep} of ${lastSweep()}; classes in view: ${classes}` : reason;
}

function showTip(node, event) {
  $("tip").hidden = !node;
  if (!node) return;
  const lines = node.members
    ? [`Class ${node.class}: ${count(node.size)} nodes in the graph`, node.members.join("  ")]
    : [`${node.name}: ${node.class < 0 ? "no class" : `class ${node.class}`}`,
       ...node.shares.map(([label, share]) => `${Math.round(100 * share)}% of its votes for class ${label}`)];
  $("tip").textContent = lines.join("\n");
  $("tip").style.left = `${Math.min(event.offsetX + 14, $("stage").clientWidth - $("tip").offsetWidth - 4)}px`;
  $("tip").style.top = `${Math.min(event.offsetY + 14, $("stage").clientHeight - $("tip").offsetHeight - 4)}px`;
}

function adopt(fresh) {
  state = fresh;
  $("result").replaceChildren(...state.results.map(({ name, key }) => new Option(name, key)));
  $("legend").replaceChildren(...state.results.map(({ name, sizes }, number) => {
    const mark = element("b", {}, "▬ ");
    mark.style.color = state.colours[number % state.colours.length];
    return element("li", {}, mark, `${name} (${count(sizes.length)} classes)`);
  }));
  drawSizes($("sizes"), state.results, state.colours);
}

// The key of the result, once there is one.
async function cluster(options) {
  const start = Date.now();
  const tell = () => ($("elapsed").textContent = `Clustering, ${Math.round((Date.now() - start) / 1000)} s`);
  const clock = setInterval(tell, 1000);
  tell();
  [$("cluster").disabled, $("busy").hidden] = [true, false];
  const answer = await ask("cluster", { options }, "POST");
  clearInterval(clock);
  [$("cluster").disabled, $("busy").hidden] = [false, true];
  if (answer) adopt(answer.state);
  return answer?.key;
}

// A class's number means nothing in another clustering, but a node's name does.
const switchTo = (result) => walkTo({ ...(here.kind === "node" && here), result });

async function save(kind) {
  const file = await ask("table", { result: here.result, kind });
  if (file) element("a", { href: URL.createObjectURL(new Blob([file.text])), download: file.name }).click();
}

function goToSweep(number) {
  sweep = (number + lastSweep() + 1) % (lastSweep() + 1);
  if (sweep === lastSweep()) pause();
  draw();
}

function pause() {
  timer = clearInterval(timer);
  $("play").textContent = "Play sweeps";
}

$("play").onclick = () => {
  if (timer) return pause();
  $("play").textContent = "Pause";
  timer = setInterval(() => goToSweep(sweep + 1), 600);
  goToSweep(sweep + 1);
};
$("step").onclick = () => goToSweep(sweep + 1);
$("back").onclick = () => goToSweep(sweep - 1);
$("home").onclick = () => walkTo({});
$("reload").onclick = () => location.reload();
$("result").onchange = () => switchTo($("result").value);
$("against").onchange = ({ target: { value } }) => walkTo(value ? { kind: "moved", target: value } : {});
$("labels").oninput = $("node-size").oninput = draw;
$("save-tsv").onclick = () => save("tsv");
$("save-csv").onclick = () => save("csv");
$("more").onclick = async () => {
  const place = here;
  $("more").disabled = true;
  const rows = await ask("rows", { ...place, start: $("list").tBodies[0].rows.length });
  if (place === here) addRows(rows ?? []);
};
$("search").oninput = async () => {
  const names = (await ask("search", { text: $("search").value })) ?? [];
  $("matches").replaceChildren(...names.map((name) => new Option(name)));
};
$("find").onsubmit = (event) => {
  event.preventDefault();
  walkTo({ kind: "node", target: $("search").value });
};
$("options").onsubmit = async (event) => {
  event.preventDefault();
  const fields = [...$("options").elements].filter(({ name, value }) => name && value);
  const key = await cluster(Object.fromEntries(fields.map((field) => [field.name, field.type === "number" ? field.valueAsNumber : field.value])));
  if (key) switchTo(key);
};
onhashchange = followAddress;

adopt(await ask("state"));
document.title = $("title").textContent = state.title;
$("extent").textContent = `${count(state.nodes)} nodes, ${count(state.edges)} edges` + (state.rarer ? `; ${count(state.rarer)} rarer words outside the graph` : "");
for (const [name, value] of Object.entries(state.defaults)) $("options").elements[name].value = value ?? "";
if (!(await followAddress())) {
  history.replaceState(null, "", "#");  // an address from another graph
  await followAddress();
}
