// Where the states of a drawing go. Both layouts take the number of nodes and the pairs of nodes
// that an edge joins, and give a point for each node, the same each time.

const SWEEPS = 60;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const range = (size) => Array.from({length: size}, (_, i) => i);
export const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;

// Edges on the shortest path between each two nodes. Separate parts are kept near each other.
function hops(size, pairs) {
  const apart = range(size).map((i) => range(size).map((j) => (i === j ? 0 : Infinity)));
  for (const [a, b] of pairs) apart[a][b] = apart[b][a] = 1;
  for (let via = 0; via < size; via++) {
    for (const row of apart) row.forEach((old, j) => (row[j] = Math.min(old, row[via] + apart[via][j])));
  }
  return apart.map((row) => row.map((each) => (each === Infinity ? 1.5 : each)));
}

// Stress majorisation (Gansner, Koren and North, 2004), one node at a time.
function relax(points, apart) {
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    points.forEach((point, i) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach((other, j) => {
        if (i === j) return;
        const weight = apart[i][j] ** -2;
        const stretch = apart[i][j] / Math.max(Math.sqrt((point.x - other.x) ** 2 + (point.y - other.y) ** 2), 1e-6);
        x += weight * (other.x + stretch * (point.x - other.x));
        y += weight * (other.y + stretch * (point.y - other.y));
        total += weight;
      });
      if (total) [point.x, point.y] = [x / total, y / total];
    });
  }
  return points;
}

const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const cross = (a, b, c, d) => side(a, b, c) * side(a, b, d) < -1e-9 && side(c, d, a) * side(c, d, b) < -1e-9;

function untidiness(points, pairs, apart) {
  let cost = 0;
  points.forEach((a, i) => points.slice(0, i).forEach((b, j) => (cost += (distance(a, b) / apart[i][j] - 1) ** 2)));
  const lines = pairs.map((pair) => pair.map((node) => points[node]));
  lines.forEach((line, i) => lines.slice(0, i).forEach((other) => (cost += cross(...line, ...other) ? 0.15 : 0)));
  return cost;
}

// Turned so that it is as low as can be, with node 0 at the upper left.
function level(points, pairs) {
  const turned = (angle) => points.map(({x, y}) => (
    {x: x * Math.cos(angle) + y * Math.sin(angle), y: y * Math.cos(angle) - x * Math.sin(angle)}));
  const height = (each) => Math.max(...each.map(({y}) => y)) - Math.min(...each.map(({y}) => y));
  const cost = (each) => height(each) + 0.2 * (each[0].x - Math.min(...each.map(({x}) => x)));
  const angles = pairs.map(([a, b]) => Math.atan2(points[b].y - points[a].y, points[b].x - points[a].x));
  const best = cheapest([0, ...angles].flatMap((angle) => [turned(angle), turned(angle + Math.PI)]), cost);
  const flip = best[0].y > mean(best.map(({y}) => y)) + 1e-3 ? -1 : 1;
  return best.map(({x, y}) => ({x, y: y * flip}));
}

export function cheapest(choices, cost) {
  const costs = choices.map(cost);
  return choices[costs.indexOf(Math.min(...costs))];
}

// An automaton, with edges about 1 long and no two nodes much closer than that.
export function spread(size, pairs) {
  const apart = hops(size, pairs);
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const starts = range(size > 12 ? 4 : 10).map((round) => range(size).map((i) => (
    {x: round ? random() * 3 : apart[0][i], y: round ? random() * 3 : (random() - 0.5) / 10})));
  const points = cheapest(starts.map((each) => relax(each, apart)), (each) => untidiness(each, pairs, apart));
  const nearest = Math.min(1, ...points.flatMap((a, i) => points.slice(0, i).map((b) => distance(a, b))));
  const scale = Math.min(1.7, Math.max(1, 0.85 / nearest));
  return level(points, pairs).map(({x, y}) => ({x: x * scale, y: y * scale}));
}

// A decision diagram: node i is in row rows[i], under or over the middle of its neighbours.
export function stack(rows, pairs) {
  const points = rows.map((y, i) => ({x: i / rows.length, y}));
  const neighbours = rows.map((_, i) => pairs.filter((pair) => pair.includes(i)).map(([a, b]) => a + b - i));
  const layers = [...new Set(rows)].sort((a, b) => a - b).map((y) => range(rows.length).filter((i) => rows[i] === y));
  for (let sweep = 0; sweep < 5; sweep++) {
    const down = sweep % 2 === 0;
    for (const layer of down ? layers : [...layers].reverse()) {
      const pull = (i) => {
        const behind = neighbours[i].filter((j) => rows[j] < rows[i] === down);
        return behind.length ? mean(behind.map((j) => points[j].x)) : points[i].x;
      };
      const wanted = new Map(layer.map((i) => [i, pull(i)]));
      layer.sort((a, b) => wanted.get(a) - wanted.get(b));
      const middle = mean([...wanted.values()]) * 0.8;
      layer.forEach((i, place) => (points[i].x = middle + place - (layer.length - 1) / 2));
    }
  }
  return points;
}
