-- Calls, closures, tables, strings and arithmetic.  script.js does the same.
local seed = 1
local function random (limit)
  seed = (seed * 75 + 74) % 65537
  return seed % limit
end

local function tree (depth)
  if depth == 0 then return {} end
  return { left = tree (depth - 1), right = tree (depth - 1) }
end

local function nodes (node)
  return node.left and 1 + nodes (node.left) + nodes (node.right) or 1
end

local function primes (limit)
  local composite, count = {}, 0
  for i = 1, limit do composite[i] = false end
  for i = 2, limit do
    if not composite[i] then
      count = count + 1
      for j = i * i, limit, i do composite[j] = true end
    end
  end
  return count
end

local function commonest_word (count)
  local syllables, seen, words = { "ka", "lo", "mi", "ren", "tu", "vas", "zo" }, {}, {}
  for _ = 1, count do
    local word = syllables[random (7) + 1] .. syllables[random (7) + 1]
    if not seen[word] then words[#words + 1] = word end
    seen[word] = (seen[word] or 0) + 1
  end
  table.sort (words, function (a, b) return seen[a] > seen[b] end)
  return (table.concat (words, " "):gsub ("(%a)(%a*)", "%2%1ay"))
end

local function orbit (steps)
  local body = { x = 1.0, y = 0.0, dx = 0.0, dy = 1.0 }
  for _ = 1, steps do
    local pull = 0.01 / (body.x * body.x + body.y * body.y)
    body.dx, body.dy = body.dx - body.x * pull, body.dy - body.y * pull
    body.x, body.y = body.x + body.dx * 0.01, body.y + body.dy * 0.01
  end
  return body.x * 1000 // 1
end

return table.concat ({ nodes (tree (7)), primes (2000), commonest_word (400), orbit (500) }, " ")
