// The labelling page. The server holds all labels; this shows its state and sends each answer at once.

const UPOS_KEYS = {
  NOUN: "n", VERB: "v", ADJ: "a", ADV: "r", PROPN: "m", PRON: "p", DET: "d", ADP: "o", AUX: "u", NUM: "1",
  CCONJ: "c", SCONJ: "s", PART: "t", INTJ: "i", PUNCT: ".", SYM: "y", X: "x",
};
const SPARE_KEYS = "1234567890abcdefghijklmnopqrstuvwxyz";
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/gu;

const byId = (id) => document.getElementById(id);
const percent = (share) => `${Math.round(100 * share)}%`;

let view = "words";
let question = null;
let passage = { start: 0 };
let heldTags = []; // chosen with Shift, and sent with the last
let chosenToken = null;
let isBusy = false;
const keyOfTag = new Map();

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// By most letters: the first alone would turn a Hebrew sentence that starts with a Latin name.
function direction(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  return 2 * count(RIGHT_TO_LEFT) > count(/\p{L}/gu) ? "rtl" : "ltr";
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("cw label has stopped. Earlier answers are saved; start it again to go on.");
  });
  const answer = response.ok ? await response.json() : { error: response.statusText };
  if (answer.error) throw new Error(answer.error);
  return answer;
}

const read = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);
const write = (path, body = {}) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

// One thing at a time: a key pressed while the page waits was not meant for a word that is not shown yet.
async function act(work) {
  if (isBusy) return;
  document.body.ariaBusy = isBusy = true;
  try {
    await work();
    byId("error").textContent = "";
  } catch (error) {
    byId("error").textContent = error.message;
  }
  document.body.ariaBusy = isBusy = false;
}

async function show(state) {
  byId("title").textContent = state.title;
  byId("undo").disabled = !state.undoable;
  const estimate = state.accuracy === null ? "" : ` · estimated accuracy ${percent(state.accuracy)}`;
  byId("progress").textContent = `${state.labelled} labelled${estimate}`;
  heldTags = [];
  showTags(state.tags);
  showQuestion(state.question);
  if (view === "passage") await showPassage(passage.start);
  if (view === "classes") await showClasses();
}

// A tag keeps its key while the page is open, whatever tags are added.
function showTags(tags) {
  for (const { name } of tags.filter((tag) => !keyOfTag.has(tag.name))) {
    const taken = [...keyOfTag.values()];
    const wishes = [UPOS_KEYS[name], ...name.toLowerCase().replace(/[^a-z]/g, ""), ...SPARE_KEYS];
    keyOfTag.set(name, wishes.find((key) => key && !taken.includes(key)) ?? "");
  }
  const button = ({ name, meaning }) =>
    element("button", { value: name, onclick: (event) => choose(name, event.shiftKey) },
      element("kbd", {}, keyOfTag.get(name)), element("b", {}, name), element("span", { className: "note" }, meaning));
  byId("tags").replaceChildren(...tags.map(button));
}

function showQuestion(shown) {
  question = shown;
  byId("word").textContent = question?.word ?? "No words are left to ask about";
  byId("accept").disabled = !question?.guesses.length;
  byId("skip").disabled = !question;
  byId("guess").textContent = question ? `${question.count.toLocaleString("en")} in the corpus. ${opinion()}` : "";
  const uses = question?.uses ?? [];
  byId("uses").dir = direction(uses.flat().join(""));
  byId("uses").replaceChildren(...uses.map((use) => element("tr", {}, ...use.map((part) => element("td", {}, part)))));
}

function opinion() {
  if (question.own.length) return `Your label: ${question.own.join(", ")}`;
  const guesses = question.guesses.map(([tag, chance]) => `${tag} ${percent(chance)}`);
  return guesses.length ? `Guess: ${guesses.join(", ")}` : "No guess yet.";
}

async function showPassage(start) {
  passage = await read("/passage", { start });
  chosenToken = null;
  const line = ({ forms, tags, own }, row) => {
    const token = (form, place) =>
      element("button", {
        className: own[place] ? "token own" : "token",
        onclick: ({ currentTarget }) => chooseToken(currentTarget, passage.start + row, place),
      }, form, element("small", {}, tags[place]));
    return element("p", { dir: direction(forms.join("")) }, ...forms.map(token));
  };
  byId("sentences").replaceChildren(...passage.sentences.map(line));
  const end = passage.start + passage.sentences.length;
  byId("earlier").disabled = passage.start === 0;
  byId("later").disabled = end >= passage.total;
  byId("place").textContent = passage.total
    ? `Sentences ${passage.start + 1} to ${end} of ${passage.total.toLocaleString("en")}`
    : "This model holds no sentences. Induce it again to see some; its labels stay.";
}

function chooseToken(button, sentence, place) {
  document.querySelector(".token[aria-pressed]")?.removeAttribute("aria-pressed");
  button.ariaPressed = true;
  chosenToken = { sentence, place };
}

async function showClasses() {
  // A word that has a label is shown with it, and naming its class leaves it alone.
  const member = ({ word, tag, labelled }) =>
    element("label", {}, element("input", { type: "checkbox", value: word, checked: !labelled, disabled: labelled }),
      element("bdi", {}, word), " ", element("small", {}, labelled ? element("b", {}, tag) : tag));
  const box = (found) =>
    element("fieldset", { tabIndex: 0, onclick: chooseClass, onfocus: chooseClass },
      element("legend", {}, `Class ${found.class}: ${found.size.toLocaleString("en")} words, ${percent(found.share)} of the text`),
      element("div", { dir: direction(found.words.map(({ word }) => word).join("")) }, ...found.words.map(member)));
  byId("class-list").replaceChildren(...(await read("/classes")).map(box));
}

function chooseClass({ currentTarget }) {
  document.querySelector("fieldset.chosen")?.classList.remove("chosen");
  currentTarget.classList.add("chosen");
}

// A tag goes to the word, token or class that is in view.
function choose(tag, hasMore = false) {
  if (view === "words" && hasMore) {
    heldTags = heldTags.includes(tag) ? heldTags.filter((held) => held !== tag) : [...heldTags, tag];
    for (const button of byId("tags").children) button.ariaPressed = heldTags.includes(button.value);
  } else if (view === "words" && question) {
    send("/answer", { word: question.word, tags: [...heldTags, tag] });
  } else if (view === "passage" && chosenToken) {
    send("/correct", { ...chosenToken, tag });
  } else if (view === "classes" && document.querySelector("fieldset.chosen")) {
    send("/name", { words: [...document.querySelectorAll(".chosen :checked")].map((box) => box.value), tag });
  }
}

const send = (path, body) => act(async () => show(await write(path, body)));

function turnTo(name) {
  view = name;
  for (const button of document.querySelectorAll("nav button")) {
    button.ariaPressed = button.dataset.view === name;
    byId(button.dataset.view).hidden = button.dataset.view !== name;
  }
}

// With Shift, or on a keyboard for another script, a key counts by its place.
function keyPressed(event) {
  const key = event.key.toLowerCase();
  const byPlace = event.code === "Period" ? "." : /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();
  return /^[a-z0-9.]$/.test(key) ? key : byPlace;
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("#search, #other-tag")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const commands = { Backspace: () => byId("undo").click(), "/": () => byId("search").focus(), "+": () => byId("other-tag").focus() };
  if (view === "words" && !event.target.matches("button")) {
    Object.assign(commands, { Enter: () => byId("accept").click(), " ": () => byId("skip").click() });
  }
  const tag = [...byId("tags").children].find(({ value }) => keyOfTag.get(value) === keyPressed(event))?.value;
  const command = commands[event.key] ?? (tag && (() => choose(tag, event.shiftKey)));
  if (command) {
    event.preventDefault();
    command();
  }
});

// A clicked button would keep the focus, and take Enter and Space for itself.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

function onSubmit(form, input, work) {
  byId(form).onsubmit = (event) => {
    event.preventDefault();
    const text = byId(input).value.trim();
    byId(input).value = "";
    byId(input).blur();
    if (text) work(text);
  };
}

onSubmit("other", "other-tag", (tag) => choose(tag));
onSubmit("find", "search", (word) => act(async () => {
  turnTo("words");
  await show(await read("/word", { word }));
}));
byId("search").oninput = async ({ target }) => {
  const matches = await read("/search", { text: target.value }).catch(() => []);
  byId("matches").replaceChildren(...matches.map((value) => element("option", { value })));
};
for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => act(async () => {
    turnTo(button.dataset.view);
    await show(await read("/next"));
  });
}
byId("accept").onclick = () => send("/answer", { word: question.word, tags: keptOrGuessed() });
byId("skip").onclick = () => send("/skip", { word: question.word });
byId("undo").onclick = () => send("/undo");
byId("earlier").onclick = () => act(() => showPassage(passage.start - passage.step));
byId("later").onclick = () => act(() => showPassage(passage.start + passage.step));

function keptOrGuessed() {
  return [heldTags, question.own, [question.guesses[0][0]]].find((tags) => tags.length);
}

act(async () => show(await read("/next")));
