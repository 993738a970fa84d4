// Picking a class marks its row and column of the matrix, and shows the four counts that Python wrote for it.
{
  const panel = document.getElementById("picked");
  const counts = JSON.parse(document.getElementById("regions").textContent);
  const matrix = document.getElementById("matrix");
  const columns = [...(matrix?.querySelectorAll("thead th") ?? [])].map((head) => head.dataset.class);
  const buttons = [...document.querySelectorAll("button[data-class]")];
  const lines = [...document.querySelectorAll("[data-line]")];
  // A binary task always has one class marked.
  const resting = panel.dataset.positive ?? null;
  let picked = null;

  const pick = (wanted) => {
    picked = wanted;
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.class === picked);
    for (const [place, row] of [...(matrix?.tBodies[0].rows ?? [])].entries()) {
      for (const [column, cell] of row.querySelectorAll("td").entries()) {
        const [truly, predicted] = [columns[place] === picked, columns[column] === picked];
        if (columns.includes(picked)) cell.dataset.region = (truly === predicted ? "T" : "F") + (predicted ? "P" : "N");
        else delete cell.dataset.region;
      }
    }
    for (const part of panel.querySelectorAll(".if-picked")) part.hidden = picked === null;
    if (picked === null) return;
    const name = buttons.find((button) => button.dataset.class === picked).textContent;
    document.getElementById("picked-name").textContent = name;
    for (const [place, count] of panel.querySelectorAll(".four b").entries()) count.textContent = counts[picked][place];
  };

  document.addEventListener("click", (event) => {
    const wanted = event.target.closest("[data-class]")?.dataset.class;
    if (wanted === undefined) return;
    pick(wanted === picked ? resting : wanted);
    const drawn = lines.some((line) => line.dataset.line === picked);
    for (const line of lines) line.classList.toggle("faded", drawn && line.dataset.line !== picked);
  });
  // Without a matrix, the four counts of the first class stand in for it.
  pick(matrix ? resting : buttons[0].dataset.class);
}
