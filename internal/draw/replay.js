// Redraws the board of a replay page for any turn. replay.go sets game.
const byId = id => document.getElementById(id);
const parts = name => document.querySelectorAll("#board ." + name);
const slider = byId("turn"), last = game.frames.length - 1;
const steps = { U: [0, -1, "up"], R: [1, 0, "right"], D: [0, 1, "down"], L: [-1, 0, "left"], x: [0, 0] };
let timer = null;

function show(turn) {
  turn = slider.value = Math.max(game.first, Math.min(turn, last));
  const heads = game.starts.map(cell => [...cell]), trails = heads.map(([x, y]) => `M${x} ${y}`), owners = [];
  for (const frame of game.frames.slice(0, turn + 1)) {
    if (frame.move) {
      const [dx, dy] = steps[frame.move];
      heads[frame.player][0] += dx;
      heads[frame.player][1] += dy;
      trails[frame.player] += `l${dx} ${dy}`;
    }
    for (let i = 0; i < frame.owners.length; i += 2) owners[frame.owners[i]] = frame.owners[i + 1];
  }
  const cells = heads.map(() => []), frame = game.frames[turn];
  owners.forEach((owner, cell) => cells[owner]?.push(`M${cell % game.width} ${Math.floor(cell / game.width)}h1v1h-1z`));
  heads.forEach(([x, y], player) => {
    const out = frame.out >>> player & 1, trail = parts("trail")[player], head = parts("head")[player];
    parts("territory")[player].setAttribute("d", byId("overlay").checked ? cells[player].join("") : "");
    parts("state")[player].textContent = out ? "out" : "territory " + cells[player].length;
    trail.firstChild.setAttribute("d", trails[player]);
    head.setAttribute("transform", `translate(${x} ${y})`);
    head.setAttribute("stroke-dasharray", out ? "0.12 0.1" : "none");
    for (const part of [trail, head]) part.setAttribute("display", out && game.vanishes ? "none" : "inline");
  });
  byId("cursor").setAttribute("d", `M${turn} 0v1`);
  byId("status").textContent = `Turn ${turn} of ${last}: ${describe(turn)}.`;
  document.dispatchEvent(new CustomEvent("shown", { detail: turn }));
}

function describe(turn) {
  if (turn == game.first) return turn ? "the start of the line" : "the start";
  const frame = game.frames[turn];
  const deed = frame.move == "x" ? "is out" : "moves " + steps[frame.move][2];
  const value = frame.ending ? `, and its side ${frame.ending}` : "value" in frame ? `, with value ${frame.value}` : "";
  return `player ${frame.player} ${deed}${value}`;
}

function stop() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer) return stop();
  if (+slider.value == last) show(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    show(+slider.value + 1);
    if (+slider.value == last) stop();
  }, Math.max(16, Math.min(300, 15000 / last)));
}

function go(turn) {
  stop();
  show(turn);
}

const actions = {
  first: () => go(0), back: () => go(+slider.value - 1), play: playOrPause, next: () => go(+slider.value + 1), last: () => go(last),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };
for (const id in actions) byId(id).onclick = actions[id];
slider.oninput = () => go(+slider.value);
byId("overlay").onchange = () => show(+slider.value);
document.onkeydown = event => {
  const ownSpace = event.key == " " && event.target.matches("button, #overlay");
  if (keys[event.key] && !ownSpace && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    actions[keys[event.key]]();
  }
};
slider.max = last;
slider.min = game.first;
show(0);
