// Looking up a word. The corpus's own words show how it was read, so the page needs no tokeniser.
const LONGEST_QUERY = 200;
const words = data.search.words.split("\n");
const aliases = new Map(data.search.aliases);

// Without the differences that reading may have removed: case, invisible marks, and the ways to write a mark.
const loosely = (text) => text.replace(/\p{Cf}/gu, "").normalize("NFKC").toLowerCase()
  .replace(/i\u0307|ı/g, "i").replaceAll("ς", "σ").replace(/[’‘ʼ]/g, "'").replace(/[\u2010\u2011]/g, "-").replaceAll("--", "—");

let alike;  // from a loose spelling to the numbers of its words, commonest first
function numberOf(typed) {
  if (!alike) {
    const keys = loosely(data.search.words).split("\n");
    alike = new Map();
    keys.forEach((key, number) => alike.set(key, [...(alike.get(key) ?? []), number]));
  }
  const numbers = alike.get(loosely(typed)) ?? [];
  const exact = typed.normalize("NFC").toLowerCase();
  return numbers.find((number) => words[number] === exact) ?? numbers[0];
}

// The cut into pieces that leaves the least outside the corpus, and then has the fewest: don + 't, l' + homme, Mr + .
function pieces(text) {
  const atoms = text.match(/[\p{L}\p{M}\p{Cf}]+|\p{N}+|./gsu);
  const best = [{ cost: 0, pieces: [] }];
  for (let end = 1; end <= atoms.length; end++) {
    for (let start = 0; start < end; start++) {
      const piece = atoms.slice(start, end).join("");
      const number = numberOf(piece);
      // Of cuts into equally many known pieces, that with the commoner ones wins.
      const cost = best[start].cost + (number === undefined ? 100 * (end - start) + 10 : 1 + Math.log(number + 1) / 100);
      if (!(best[end]?.cost <= cost)) best[end] = { cost, pieces: [...best[start].pieces, piece] };
    }
  }
  return best.at(-1).pieces;
}

function entry(piece) {
  const { classes, counts, tags, typical, complete } = data.search;
  const number = numberOf(piece);
  const line = (...parts) => element("p", {}, element("bdi", { className: "word" }, words[number] ?? piece), ...parts);
  if (number === undefined) return line(complete ? " is not in the corpus." : ` is not among the corpus's ${words.length.toLocaleString("en")} commonest words.`);
  const occurs = ` occurs ${counts[number] === 1 ? "once" : `${counts[number].toLocaleString("en")} times`}${tags[number] ? `, usually as ${tags[number]},` : ""}`;
  if (classes[number] < 0) return line(`${occurs} but has no class.`);
  return line(`${occurs} and is in class ${classes[number]}, with: `, element("bdi", {}, typical[classes[number]]));
}

function lookUp() {
  const chunks = $("word").value.slice(0, LONGEST_QUERY).split(/\s+/).filter(loosely);
  $("found").replaceChildren(...chunks.flatMap((chunk) => {
    const parts = aliases.has(chunk) ? [aliases.get(chunk)] : pieces(chunk);
    const remark = element("p", { className: "note" }, element("bdi", {}, chunk), " is not one word of the corpus. Its parts:");
    return [...(parts.length > 1 ? [remark] : []), ...parts.map(entry)];
  }));
}

$("word").oninput = lookUp;
addEventListener("pageshow", () => setTimeout(lookUp));  // after Back, the browser fills the field in silence
