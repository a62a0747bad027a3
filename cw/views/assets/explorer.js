// The explorer's controls. Names reach the page only as text nodes or canvas text.
import { GraphCanvas, drawSizes } from "./drawing.js";

const $ = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en");
let state, place = {}, sweep, timer, latest;

async function ask(path, query = {}) {
  const answer = await (await fetch(`${path}?${new URLSearchParams(query)}`)).json();
  $("error").textContent = answer.error ?? "";
  return answer.error ? null : answer;
}

export const graph = new GraphCanvas($("graph"), showTip, (node, event) =>
  open(node.members || event.shiftKey ? { kind: "class", target: node.class } : { kind: "node", target: node.name }));

const lastSweep = () => graph.view.nodes[0]?.history?.length ?? 0;

// Before the first sweep every node is in a class of its own.
function classOf(node) {
  if (!lastSweep() || node.class < 0) return node.class;
  return sweep ? node.history[sweep - 1] : graph.view.nodes.indexOf(node);
}

function draw() {
  const colour = (node) => (classOf(node) < 0 ? "#c8c8c8" : state.colours[classOf(node) % state.colours.length]);
  graph.draw({ colour, labels: $("labels").checked, size: $("node-size").valueAsNumber });
  for (const id of ["back", "play", "step"]) $(id).disabled = !lastSweep();
  const classes = new Set(graph.view.nodes.map(classOf)).size;
  const reason = state.results[$("result").value].sweeps ? "open a class or a node to see them" : "to see sweeps, show another clustering";
  $("sweep").textContent = lastSweep() ? `sweep ${sweep} of ${lastSweep()}; classes in view: ${classes}` : reason;
}

function showTip(node, event) {
  $("tip").hidden = !node;
  if (!node) return;
  const lines = node.members
    ? [`Class ${node.class}: ${count(node.size)} nodes`, node.members.join("  ")]
    : [`${node.name}: ${node.class < 0 ? "no class" : `class ${node.class}`}`,
       ...node.shares.map(([label, share]) => `${Math.round(100 * share)}% of its votes for class ${label}`)];
  $("tip").textContent = lines.join("\n");
  $("tip").style.left = `${Math.min(event.offsetX + 14, $("stage").clientWidth - $("tip").offsetWidth - 4)}px`;
  $("tip").style.top = `${Math.min(event.offsetY + 14, $("stage").clientHeight - $("tip").offsetHeight - 4)}px`;
}

async function open(wanted) {
  const result = $("result").value;
  const request = (latest = ask("view", { result, ...wanted }));
  const view = await request;
  if (!view || request !== latest) return;
  place = wanted;
  pause();
  showTip();
  graph.show(view);
  sweep = lastSweep();
  $("caption").textContent = view.title;
  const { sizes, sweeps, converged } = state.results[result];
  $("outcome").textContent = `${count(sizes.length)} classes` + (sweeps ? `; ${converged ? "converged" : "not converged"} after ${sweeps} sweeps` : "");
  for (const kind of ["tsv", "csv"]) $(`save-${kind}`).href = `table?result=${result}&kind=${kind}`;
  draw();
}

// A class's number means nothing in another clustering, but a node's name does.
const reopen = () => open(place.kind === "node" ? place : {});

function adopt(fresh, chosen) {
  state = fresh;
  $("result").replaceChildren(...state.results.map(({ name }, number) => new Option(name, number)));
  $("result").value = chosen;
  $("legend").replaceChildren(...state.results.map(({ name, sizes }, number) => {
    const [item, mark] = [document.createElement("li"), document.createElement("b")];
    mark.textContent = "▬ ";
    mark.style.color = state.colours[number % state.colours.length];
    item.append(mark, `${name} (${count(sizes.length)} classes)`);
    return item;
  }));
  drawSizes($("sizes"), state.results, state.colours);
  return reopen();
}

function goTo(number) {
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
  timer = setInterval(() => goTo(sweep + 1), 600);
  goTo(sweep + 1);
};
$("step").onclick = () => goTo(sweep + 1);
$("back").onclick = () => goTo(sweep - 1);
$("home").onclick = () => open({});
$("result").onchange = reopen;
$("labels").oninput = $("node-size").oninput = draw;
$("search").oninput = async () => {
  const names = await ask("search", { text: $("search").value });
  $("matches").replaceChildren(...names.map((name) => new Option(name)));
};
$("find").onsubmit = (event) => {
  event.preventDefault();
  open({ kind: "node", target: $("search").value });
};
$("options").onsubmit = async (event) => {
  event.preventDefault();
  const fields = [...$("options").elements].filter(({ name, value }) => name && value);
  const options = Object.fromEntries(fields.map((field) => [field.name, field.type === "number" ? field.valueAsNumber : field.value]));
  const fresh = await ask("cluster", { options: JSON.stringify(options) });
  if (fresh) adopt(fresh, fresh.results.length - 1);
};

const first = await ask("state");
document.title = $("title").textContent = first.title;
$("extent").textContent = `${count(first.nodes)} nodes, ${count(first.edges)} edges`;
for (const [name, value] of Object.entries(first.defaults)) $("options").elements[name].value = value ?? "";
await adopt(first, 0);
