// The shortlist in other formats. In each, a paper's text stays text.

const TEX_WORDS = { "\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum", "{": "textbraceleft", "}": "textbraceright" };
const HTML_NAMES = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };

const texText = (text) => String(text).replace(/[\\~^{}&%$#_]/g, (sign) => (TEX_WORDS[sign] ? `\\${TEX_WORDS[sign]}{}` : `\\${sign}`));
const markdownText = (text) => text.replace(/[\\`*_[\]<>&#|~$^%=]|^[-+]/g, (sign) => HTML_NAMES[sign] ?? `\\${sign}`);
// A spreadsheet runs a cell that opens with one of these as a formula.
const csvCell = (value) => `"${String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;

function bibtex(cards) {
  const used = new Map();
  const entries = cards.map((card) => {
    const words = [card.authors[0]?.split(" ").at(-1), card.year, card.title?.match(/\p{L}{4,}/u)?.[0]];
    const stem = words.join("").normalize("NFKD").toLowerCase().replace(/[^a-z0-9]/g, "") || "paper";
    used.set(stem, (used.get(stem) ?? 0) + 1);
    const names = card.authors.map((name) => (/ and |,|Consortium|Collaboration|Group|Team/.test(name) ? `{${texText(name)}}` : texText(name)));
    const fields = {
      title: card.title && `{${texText(card.title)}}`,
      author: names.join(" and "),
      year: card.year,
      howpublished: card.venue && texText(card.venue),
      doi: card.doi,
      eprint: card.arxiv,
      abstract: card.abstract && texText(card.abstract),
    };
    const lines = Object.entries(fields).filter(([, value]) => value).map(([name, value]) => `  ${name} = {${value}},\n`);
    return `@misc{${stem}${used.get(stem) > 1 ? `-${used.get(stem)}` : ""},\n${lines.join("")}}\n`;
  });
  return entries.join("\n");
}

function csv(cards) {
  const heads = ["Title", "Author", "Year", "Venue", "DOI", "arXiv", "Takeaway", "File", "Read"];
  const rows = cards.map((card) => [
    card.title, card.authors.join("; "), card.year, card.venue, card.doi, card.arxiv, card.takeaway, card.path, marks.of(card).read ? "yes" : "no",
  ]);
  return "\ufeff" + [heads, ...rows].map((row) => row.map(csvCell).join(",") + "\r\n").join("");
}

function markdown(cards) {
  const section = (card) => [`## ${markdownText(titleOf(card))}`, ...[bylineOf(card), card.takeaway, card.path].filter(Boolean).map(markdownText)];
  return ["# Shortlist", ...cards.flatMap(section)].join("\n\n") + "\n";
}

function download(name, text) {
  const link = element("a", { href: URL.createObjectURL(new Blob([text], { type: "text/plain" })), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
