// Classes, a search tree, closures, a generator and exceptions.
class Shape {
  name = null
  constructor (kind) { name = kind }
  function describe () { return name + ":" + area () }
}
class Box extends Shape {
  width = 0; height = 0
  constructor (w, h) { base.constructor ("box"); width = w; height = h }
  function area () { return width * height }
}
class Disc extends Shape {
  radius = 0
  constructor (r) { base.constructor ("disc"); radius = r }
  function area () { return 355 * radius * radius / 113 }
}

function insert (node, key, value) {
  if (!node) return { key = key, value = value, left = null, right = null }
  if (key == node.key) throw "duplicate"
  local side = key < node.key ? "left" : "right"
  node[side] = insert (node[side], key, value)
  return node
}

function walk (node, visit) {
  if (!node) return
  walk (node.left, visit)
  visit (node.value)
  walk (node.right, visit)
}

function shapes (count) {
  for (local i = 1; i <= count; i++)
    yield i % 3 ? Box (i * 7 % 23, i * 5 % 17) : Disc (i * 11 % 29)
}

local root = null, duplicates = 0, names = []
foreach (shape in shapes (150))
  try { root = insert (root, shape.area (), shape) } catch (error) { duplicates++ }
walk (root, @(shape) names.append (shape.describe ().toupper ()))
names.sort (@(a, b) a.len () != b.len () ? a.len () <=> b.len () : a <=> b)
return duplicates + " " + names.filter (@(i, name) name.find ("1") != null).reduce (@(a, b) a + b)
