-- The vaults in data/rooms/ have trigger 1 under each plate, and 2 under the stone.
local PLATE, STONE = 1, 2

function trap_triggered(number, actor, x, y, level)
  if not actor:Is("Fox") then return end
  level.Level.trapDamage = 1
  if number == PLATE then
    -- A gargoyle is in the top wall, over every plate.
    level:Cast("Fireball", x, level.y, x, y)
  elseif number == STONE then
    level:ClearTrap(x, y)
    Game.Shake(3, 0.5)
    Game.PlaySound("roar.wav")
    for row = level.y + 2, level.y + 4, 2 do
      Game.Spawn("Skeleton", level.x + 5, row)
    end
  end
end
