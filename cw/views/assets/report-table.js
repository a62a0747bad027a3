// The table of configurations. Each column has its cells' texts and, if it is numeric, their unrounded numbers.
const SHOWN_ROWS = 300;
const { columns } = data.table;
const letters = new Map(Object.entries(data.table.letters));
const columnNamed = (name) => columns.find((column) => column.name.toLowerCase() === (letters.get(name) ?? name));
const rows = columns[0].texts.map((_, row) => row);
const TERM = /(\w+)\s*(<=|>=|!=|==?|<|>)\s*("[^"]*"?|\S*)|("[^"]*"?|\S+)/g;
const ORDERS = { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

// A test of a row's number, for a word that any cell may hold or for a condition such as w=2.
function condition([, name, operator, value, word]) {
  const wanted = (word ?? value).replaceAll('"', "");
  if (word || !wanted) return (row) => columns.some(({ texts }) => texts[row].toLowerCase().includes(wanted));
  const column = columnNamed(name);
  if (!column) throw new Error(`There is no column ${name}.`);
  const number = Number(wanted.replace(/,(?=\d{3}\b)/g, ""));
  if (operator in ORDERS) {
    if (!column.numbers || Number.isNaN(number)) throw new Error(`${name}${operator} needs a column of numbers, and a number.`);
    return (row) => column.numbers[row] !== null && ORDERS[operator](column.numbers[row], number);
  }
  const equal = column.numbers
    ? (row) => column.numbers[row] !== null && [column.numbers[row], Number(column.texts[row])].includes(number)
    : (row) => column.texts[row].toLowerCase() === wanted.replaceAll(",", " ");
  return (row) => equal(row) === (operator !== "!=");
}

function drawTable() {
  let kept = [];
  try {
    const tests = [...$("filter").value.toLowerCase().matchAll(TERM)].map(condition);
    if ($("sequence").value) tests.push((row) => columnNamed("strategies").texts[row] === $("sequence").value);
    kept = rows.filter((row) => tests.every((test) => test(row)));
    $("shown").textContent = `${Math.min(kept.length, SHOWN_ROWS)} of ${kept.length} matching rows`;
  } catch (error) {
    $("shown").textContent = error.message;
  }
  $("summary").tBodies[0].replaceChildren(...kept.slice(0, SHOWN_ROWS).map((row) => element(
    "tr",
    { className: columnNamed("eligible")?.texts[row] === "no" ? "ineligible" : "" },
    ...columns.map(({ texts, numbers }) => element("td", { className: numbers ? "number" : "" }, texts[row])),
  )));
}

function sortBy({ texts, numbers }, heading) {
  const descending = heading.getAttribute("aria-sort") !== "descending";
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  const compare = numbers ? (a, b) => numbers[a] - numbers[b] : (a, b) => texts[a].localeCompare(texts[b]);
  const emptyLast = (a, b) => !texts[a] - !texts[b];
  rows.sort((a, b) => emptyLast(a, b) || (descending ? compare(b, a) : compare(a, b)));
  drawTable();
}

for (const column of columns) {
  const button = element("button", { onclick: () => sortBy(column, button.parentNode) }, column.name);
  $("summary").tHead.rows[0].append(element("th", { className: column.numbers ? "number" : "" }, button));
}
const sequences = [...new Set(columnNamed("strategies")?.texts)].filter(Boolean).sort();
$("sequence").append(...sequences.map((sequence) => new Option(sequence)));
$("sequence").hidden = !sequences.length;
$("filter").oninput = $("sequence").onchange = drawTable;
addEventListener("pageshow", () => setTimeout(drawTable));  // after Back, the browser fills the fields in silence
drawTable();
