"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// Stars and read marks, by each paper's content and identity rather than its path. The newest change wins.
const marks = (() => {
  const KEY = "psg-marks";
  const known = {};

  function merge(others) {
    for (const [id, mark] of Object.entries(others)) {
      if (mark.at > (known[id]?.at ?? -1)) known[id] = { star: !!mark.star, read: !!mark.read, at: mark.at };
    }
  }

  // Other galleries share this storage, so it is read again before each write.
  function sync() {
    try {
      merge(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
      localStorage.setItem(KEY, JSON.stringify(known));
    } catch {
      notify("This browser does not keep marks. Use Shortlist, Save marks.json before you close the page.");
    }
  }

  function of(card) {
    const own = card.ids.map((id) => known[id]).filter(Boolean);
    return own.reduce((newest, mark) => (mark.at > newest.at ? mark : newest), { star: false, read: false, at: -1 });
  }

  function toggle(card, name) {
    const before = of(card);
    for (const id of card.ids) known[id] = { ...before, [name]: !before[name], at: Math.max(Date.now(), before.at + 1) };
    sync();
  }

  function file() {
    const ids = [...Object.keys(data.marks), ...data.cards.flatMap((card) => card.ids)].filter((id) => known[id]);
    return JSON.stringify({ schema: 1, marks: Object.fromEntries(ids.map((id) => [id, known[id]])) }, null, 1);
  }

  merge(data.marks);
  return { of, toggle, merge, sync, file };
})();

function notify(text) {
  Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
}
