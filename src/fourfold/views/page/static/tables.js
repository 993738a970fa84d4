"use strict";

// Controls stay hidden where no script runs.
for (const control of document.querySelectorAll(".control")) control.hidden = false;

for (const box of document.querySelectorAll(".table")) {
  const body = box.querySelector("tbody");
  const rows = [...body.rows];
  const heads = [...box.querySelectorAll("th[data-ranks]")];

  for (const head of heads) {
    head.addEventListener("click", () => {
      const ranks = JSON.parse(head.dataset.ranks);
      const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      // An undefined value has no rank, and comes last either way.
      const order = [...rows.keys()].sort(
        (a, b) => (ranks[a] === null) - (ranks[b] === null) || sign * (ranks[a] - ranks[b]),
      );
      body.append(...order.map((place) => rows[place]));
    });
  }

  box.querySelector("input")?.addEventListener("input", (event) => {
    const wanted = event.target.value.trim().normalize().toLowerCase();
    for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
  });
}
