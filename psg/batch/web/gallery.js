// Search, filters, order and keys.

const CARDS_AT_ONCE = 24;
const RELATED = 5;
const $ = (id) => document.getElementById(id);
const state = { shown: [], current: -1, trend: null, searchable: null };

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "");
const isPressed = (id) => $(id).ariaPressed === "true";
const shortlist = () => data.cards.filter((card) => marks.of(card).star);

function searchable() {
  const texts = (card) => [card.title, ...card.authors, card.abstract, card.venue, card.year, card.path, ...card.sentences.map((s) => s.text)];
  return (state.searchable ??= data.cards.map((card) => folded(texts(card).join(" "))));
}

// Each card with its likeness to the given ones, the most alike first.
function byLikeness(cards, models) {
  const wanted = new Map();
  for (const [word, weight] of models.flatMap((card) => Object.entries(card.words))) wanted.set(word, (wanted.get(word) ?? 0) + weight);
  const likeness = (card) => Object.entries(card.words).reduce((sum, [word, weight]) => sum + weight * (wanted.get(word) ?? 0), 0);
  return cards.map((card) => ({ card, likeness: likeness(card) })).sort((a, b) => b.likeness - a.likeness);
}

function refresh() {
  const terms = folded($("search").value).split(/\s+/).filter(Boolean);
  const [unread, starred, inTrend] = [isPressed("unread"), isPressed("starred"), new Set(state.trend?.papers)];
  let cards = data.cards.filter((card, index) =>
    (!state.trend || inTrend.has(index)) && !(unread && marks.of(card).read) && (!starred || marks.of(card).star) &&
    terms.every((term) => searchable()[index].includes(term)));
  if ($("order").value === "title") cards.sort((a, b) => titleOf(a).localeCompare(titleOf(b)));
  if ($("order").value === "likeness") cards = byLikeness(cards, shortlist()).map((entry) => entry.card);
  Object.assign(state, { shown: cards, current: -1 });
  Object.assign($("trend-filter"), { hidden: !state.trend, textContent: `${state.trend?.term} ✕` });
  $("cards").replaceChildren();
  drawUpTo(CARDS_AT_ONCE);
  showCount();
}

function showCount() {
  $("count").textContent = `${state.shown.length} of ${data.cards.length} papers · ${shortlist().length} starred`;
}

function drawUpTo(count) {
  $("cards").append(...state.shown.slice($("cards").children.length, count).map(cardView));
  // Observing anew reports at once if the end of the list is still in sight.
  endOfList.disconnect();
  if (count < state.shown.length) endOfList.observe($("more"));
}

const endOfList = new IntersectionObserver(
  ([end]) => end.isIntersecting && drawUpTo($("cards").children.length + CARDS_AT_ONCE),
  { rootMargin: "600px" },
);

function select(index) {
  $("cards").children[state.current]?.classList.remove("current");
  state.current = index;
  if (index >= $("cards").children.length) drawUpTo(index + CARDS_AT_ONCE);
  $("cards").children[index]?.classList.add("current");
}

function move(step) {
  select(Math.min(Math.max(state.current + step, 0), state.shown.length - 1));
  $("cards").children[state.current]?.scrollIntoView({ block: "nearest" });
  if ($("detail").open && state.current >= 0) showDetail(state.shown[state.current]);
  else document.activeElement.blur();
}

function showDetail(card) {
  if (state.shown.includes(card)) select(state.shown.indexOf(card));
  const related = byLikeness(data.cards.filter((other) => other !== card), [card]).slice(0, RELATED).filter((entry) => entry.likeness > 0);
  const view = summaryView(card);
  if (related.length) view.append(element("h3", {}, "Related"));
  view.append(...related.map((entry) => element("button", { className: "related", onclick: () => showDetail(entry.card) }, titleOf(entry.card))));
  $("detail").replaceChildren(element("button", { className: "close", ariaLabel: "Close", onclick: () => $("detail").close() }, "✕"), view);
  state.opened = card;
  if (!$("detail").open) $("detail").showModal();
  $("detail").focus();
  $("detail").scrollTop = 0;
}

// A card stays in place when its mark no longer fits the filter, so that a slip can be undone.
function toggleMark(card, name) {
  marks.toggle(card, name);
  $("cards").children[state.shown.indexOf(card)]?.replaceWith(cardView(card));
  select(state.current);
  if ($("detail").open) $("detail").querySelector(".actions").replaceWith(actions(state.opened));
  showCount();
}

function withShortlist(use) {
  $("menu").open = false;
  notify(shortlist().length ? "" : "The shortlist is the starred papers. Star some first.");
  if (shortlist().length) use(shortlist());
}

function preparePrint() {
  const views = shortlist().map(summaryView);
  if ($("printed").textContent === views.map((view) => view.textContent).join("") && views.length) return;
  $("printed").replaceChildren(...(views.length ? views : ["No paper is starred."]));
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  if (event.target === $("search")) {
    if (event.key === "Enter" || event.key === "ArrowDown") move(1);
    return;
  }
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const card = $("detail").open ? state.opened : state.shown[state.current];
  const keys = {
    j: () => move(1),
    k: () => move(-1),
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    s: () => card && toggleMark(card, "star"),
    r: () => card && toggleMark(card, "read"),
    Enter: () => card && showDetail(card),
    "/": () => $("search").select(),
  };
  if (!Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});

for (const id of ["unread", "starred"]) {
  $(id).onclick = () => {
    $(id).ariaPressed = String(!isPressed(id));
    refresh();
  };
}
for (const [ending, format] of Object.entries({ bib: bibtex, csv, md: markdown })) {
  $(`export-${ending}`).onclick = () => withShortlist((cards) => download(`shortlist.${ending}`, format(cards)));
}
$("search").oninput = refresh;
$("order").onchange = () => {
  $("order").blur();
  refresh();
};
$("detail").onclick = (event) => event.target === $("detail") && event.offsetX * (event.offsetX - $("detail").offsetWidth) > 0 && $("detail").close();
$("print").onclick = () => withShortlist(async () => {
  preparePrint();
  await Promise.allSettled([...$("printed").querySelectorAll("img")].map((image) => image.decode()));
  print();
});
$("save-marks").onclick = () => download("marks.json", marks.file());
$("load-marks").onclick = () => $("marks-file").click();
$("marks-file").onchange = async () => {
  try {
    marks.merge(JSON.parse(await $("marks-file").files[0].text()).marks);
  } catch {
    return notify("That is not a marks.json as the gallery saves it.");
  }
  marks.sync();
  refresh();
};
$("theme").onclick = () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
};

function chooseTrend(trend) {
  state.trend = trend;
  $("trends").open = false;
  refresh();
}

$("trend-filter").onclick = () => chooseTrend(null);
$("trends").lastElementChild.append(...Object.values(data.trends).map((trends) => trendView(trends, chooseTrend)));
addEventListener("beforeprint", preparePrint);
marks.sync();
refresh();
setTimeout(searchable, 300);
