// Cards and summaries. A paper's text only ever becomes text nodes.

const MOST_AUTHORS = 12;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const link = (href, text, className = "") => element("a", { href, className, target: "_blank", rel: "noreferrer" }, text);
const titleOf = (card) => card.title ?? `No title found (${card.path})`;

function bylineOf(card) {
  if (!card.authors.length) return card.anonymous ? "Anonymous" : "No authors found";
  const more = card.authors.length - MOST_AUTHORS;
  return more > 1 ? `${card.authors.slice(0, MOST_AUTHORS).join(", ")} and ${more} more` : card.authors.join(", ");
}

// Papers outside this folder stay where they were when it alone is moved; a page cannot look, so it offers both.
const hasMoved = new URL(".", location.href).href !== new URL(data.home).href;
const wasLeftBehind = (original) => hasMoved && original.startsWith("../");
const originalUrl = (original) => (wasLeftBehind(original) ? new URL(original, data.home).href : original);

function actions(card) {
  const mark = marks.of(card);
  const toggle = (name, label) =>
    element("button", { className: name, ariaPressed: String(mark[name]), onclick: () => toggleMark(card, name) }, label);
  return element("div", { className: "actions" },
    toggle("star", mark.star ? "★ Starred" : "☆ Star"),
    toggle("read", mark.read ? "✓ Read" : "Mark read"),
    link(card.summary, "Summary"),
    link(originalUrl(card.original), "Paper"),
    wasLeftBehind(card.original) && link(card.original, "Paper, if it moved too"),
    card.others.map((other) => link(originalUrl(other.original), `${other.supplement ? "Supplement" : "Version"}: ${other.name}`)),
  );
}

function cardView(card) {
  const picture = card.figure ? element("img", { loading: "lazy", decoding: "async", alt: "Key figure", src: card.figure.src }) : "No figure";
  const open = (event) => event.target.closest("a, button") || getSelection().toString() || showDetail(card);
  return element("article", { className: marks.of(card).read ? "card read" : "card", onclick: open },
    element("div", { className: card.figure ? "picture" : "picture absent" }, picture),
    element("h2", {}, titleOf(card)),
    element("p", { className: "byline" }, bylineOf(card)),
    element("p", {}, card.takeaway ?? card.sentences[0]?.text),
    actions(card),
  );
}

function abstractView(card) {
  const at = card.takeaway ? card.abstract.indexOf(card.takeaway) : -1;
  if (at < 0) return element("p", {}, card.abstract ?? "No abstract found.");
  return element("p", {}, card.abstract.slice(0, at), element("b", {}, card.takeaway), card.abstract.slice(at + card.takeaway.length));
}

function summaryView(card) {
  const pageLink = (page) => link(`${originalUrl(card.original)}#page=${page}`, `p. ${page}`, "page");
  const facts = [
    card.venue, card.year && String(card.year), `${card.pages} ${card.pages === 1 ? "page" : "pages"}`,
    card.ocr && "text from OCR, may hold errors",
    card.doi && link(`https://doi.org/${card.doi}`, `doi:${card.doi}`),
    card.arxiv && link(`https://arxiv.org/abs/${card.arxiv}`, `arXiv:${card.arxiv}`),
    card.code_url && link(card.code_url, "code"),
  ].filter(Boolean);
  const sentences = card.sentences.flatMap((sentence, index) => [
    sentence.role !== card.sentences[index - 1]?.role && element("h3", {}, sentence.role),
    element("p", {}, sentence.text, " ", pageLink(sentence.page)),
  ]);
  return element("article", { className: "summary" },
    element("h2", {}, titleOf(card)),
    element("p", {}, bylineOf(card)),
    element("p", { className: "facts" }, facts.flatMap((fact, index) => (index ? [" · ", fact] : [fact]))),
    actions(card),
    card.figure && element("figure", {},
      element("img", { alt: "Key figure", src: card.figure.src }),
      element("figcaption", {}, card.figure.caption, " ", pageLink(card.figure.page)),
    ),
    element("div", { className: "columns" }, element("div", {}, element("h3", {}, "Abstract"), abstractView(card)), element("div", {}, sentences)),
  );
}

function trendView(trends, choose) {
  return element("div", {}, trends.map((trend) => {
    const bar = element("button", { onclick: () => choose(trend) }, element("span", {}, trend.term), element("span", {}, String(trend.papers.length)));
    bar.style.setProperty("--share", `${(100 * trend.papers.length) / trends[0].papers.length}%`);
    return bar;
  }));
}
