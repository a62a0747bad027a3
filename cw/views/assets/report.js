// The report's word search and its table. Words reach the page only as text nodes.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const SHOWN_ROWS = 300;

function lookUp(typed) {
  const word = data.symbols[typed] ?? typed.normalize("NFC").toLowerCase().replaceAll("’", "'");
  const at = data.words.indexOf(`\n${word}\t`);
  if (at < 0) return `${typed} has no class here.`;
  const [, label, count] = data.words.slice(at + 1, data.words.indexOf("\n", at + 1)).split("\t");
  return `${typed} occurs ${Number(count).toLocaleString("en")} times and is in class ${label}, with: ${data.typical[label]}`;
}

function cell(tag, value, numeric) {
  const element = document.createElement(tag);
  const fractional = typeof value === "number" && numeric === "fraction";
  element.textContent = fractional ? value.toFixed(3) : value ?? "";
  element.className = numeric ? "number" : "";
  return element;
}

function showTable({ columns, data: rows }) {
  const kinds = columns.map((_, at) => {
    const numbers = rows.map((row) => row[at]).filter((value) => typeof value === "number");
    return numbers.length ? (numbers.some((value) => value % 1 && value < 1) ? "fraction" : "number") : "";
  });
  const draw = () => {
    const terms = $("filter").value.toLowerCase().split(/\s+/).filter(Boolean).map((term) => term.split("="));
    const matches = (row) => terms.every(([text, value]) => value === undefined
      ? row.join(" ").toLowerCase().includes(text)
      : String(row[columns.indexOf(text)]).toLowerCase() === value);
    const kept = rows.filter(matches);
    $("summary").tBodies[0].replaceChildren(...kept.slice(0, SHOWN_ROWS).map((row) => {
      const line = document.createElement("tr");
      line.append(...row.map((value, at) => cell("td", value, kinds[at])));
      return line;
    }));
    $("shown").textContent = `${Math.min(kept.length, SHOWN_ROWS)} of ${kept.length} matching rows`;
  };
  const heads = columns.map((name, at) => cell("th", name, kinds[at]));
  heads.forEach((head, at) => (head.onclick = () => {
    const sign = head.ariaSort === "descending" ? 1 : -1;
    heads.forEach((other) => other.removeAttribute("aria-sort"));
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    rows.sort((a, b) => (a[at] === null) - (b[at] === null) || sign * ((a[at] > b[at]) - (a[at] < b[at])));
    draw();
  }));
  $("summary").tHead.rows[0].append(...heads);
  $("filter").oninput = draw;
  draw();
}

if (data.words) $("word").oninput = ({ target }) => ($("found").textContent = target.value.trim() && lookUp(target.value.trim()));
if (data.table) showTable(data.table);
