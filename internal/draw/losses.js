// Ties the losses of an analysis to its replay. losses.go sets analysis.
function showLoss(turn) {
  const next = analysis.turns[turn];
  byId("verdict").textContent = next ? next.text : "No move follows.";
  byId("command").textContent = next ? analysis.commands[next.command].slice(0, next.length) : "";
  byId("chosen").setAttribute("x", turn);
  byId("chosen").setAttribute("display", next ? "inline" : "none");
}

document.addEventListener("shown", event => showLoss(event.detail));
for (const target of document.querySelectorAll("[data-turn]")) target.onclick = () => go(+target.dataset.turn);
showLoss(0);
