// Calls, closures, objects, strings and arithmetic.  script.lua does the same.
var seed = 1;
function random (limit) {
  seed = (seed * 75 + 74) % 65537;
  return seed % limit;
}

function tree (depth) {
  return depth ? { left: tree (depth - 1), right: tree (depth - 1) } : {};
}

function nodes (node) {
  return node.left ? 1 + nodes (node.left) + nodes (node.right) : 1;
}

function primes (limit) {
  var composite = [], count = 0, i, j;
  for (i = 0; i <= limit; i++) composite[i] = false;
  for (i = 2; i <= limit; i++)
    if (!composite[i]) {
      count++;
      for (j = i * i; j <= limit; j += i) composite[j] = true;
    }
  return count;
}

function commonestWord (count) {
  var syllables = ["ka", "lo", "mi", "ren", "tu"], seen = {}, words = [];
  while (count--) {
    var word = syllables[random (5)] + syllables[random (5)];
    if (!seen[word]) words.push (word);
    seen[word] = (seen[word] || 0) + 1;
  }
  words.sort (function (a, b) { return seen[b] - seen[a]; });
  return words.join (" ").replace (/(\w)(\w*)/g, "$2$1ay");
}

function orbit (steps) {
  var body = { x: 1, y: 0, dx: 0, dy: 1 };
  while (steps--) {
    var pull = 0.01 / (body.x * body.x + body.y * body.y);
    body.dx -= body.x * pull;
    body.dy -= body.y * pull;
    body.x += body.dx * 0.01;
    body.y += body.dy * 0.01;
  }
  return Math.floor (body.x * 1000);
}

[nodes (tree (5)), primes (500), commonestWord (80), orbit (80)].join (" ");
