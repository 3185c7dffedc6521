-- The swarm's walkers as LuaJIT tables. Arguments: the map, ticks to warm up, ticks to time.
local floor = math.floor
local walls, walkers, width, y = {}, {}, 0, 0
math.randomseed(1)
for row in io.lines(arg[1]) do
  width = #row
  for x = 0, width - 1 do
    local mark = row:sub(x + 1, x + 1)
    walls[y * width + x + 1] = mark == "#"
    if mark == "w" then
      local angle = math.random() * 2 * math.pi
      walkers[#walkers + 1] = {x = x + 0.5, y = y + 0.5, dx = math.cos(angle) / 30, dy = math.sin(angle) / 30}
    end
  end
  y = y + 1
end

local function tick()
  for index = 1, #walkers do
    local walker = walkers[index]
    local x, y = walker.x + walker.dx, walker.y + walker.dy
    if walls[floor(y) * width + floor(x) + 1] then
      walker.dx, walker.dy = -walker.dx, -walker.dy
    else
      walker.x, walker.y = x, y
    end
  end
end

for _ = 1, tonumber(arg[2]) do tick() end
local start = os.clock()
for _ = 1, tonumber(arg[3]) do tick() end
print((os.clock() - start) * 1000 / tonumber(arg[3]))
