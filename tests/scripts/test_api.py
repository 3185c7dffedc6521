"""What a script can reach."""

import json

import pytest
from games import REPOSITORY, cli, entity, room
from level_files import layout
from tower_files import map_files

import tilewright
from tilewright.core.source import whole_file
from tilewright.modules import COMPONENTS
from tilewright.modules.scripting.sandbox import LoadedScript
from tilewright.modules.wiring.actions import EntityId
from tilewright.modules.wiring.references import Context

DUNGEON = entity(
    "Dungeon",
    Tilemap={"backgroundTiles": "1"},
    DungeonGenerator={"seed": 7, "floorTile": 1, "players": "Hero", "exit": "Stairs"},
)


def test_start_comes_once_and_then_tick(lua):
    code = "function start(self) print('start', self.name, self.x, self.y) end function tick() print(Game.Tick) end"
    assert lua.run(code, ticks=2) == ["start Hero 2 3", "1", "2"]


def test_messages_go_both_ways(lua):
    code = """function start() Game.Send("Ping", 1.5) end
    function message(self, name, data, sender) print(name, data, sender) end"""
    echo = entity("Echo", Trigger={"on": "message Ping", "do": "Send Pong (data * 2)"})
    game = lua.load(code, echo)
    game.play('wait 1\ndo Game Send Bye "now"\nwait 1')
    assert lua.printed(game) == ["Ping 1.5 Hero", "Pong 3 Echo", "Bye now nil"] and len(game.warnings) == 3


def test_it_is_told_of_what_it_meets(lua):
    code = "".join(
        f"function {name}(self, other) print('{name}', other) end\n" for name in ("touch", "leave", "bump", "step")
    )
    sign = entity("Sign", (5, 3), Body={"solid": True}, Script={"file": "sign"})
    modules = {"sign": "function use(self, other) print('use', self, other) end"}
    game = lua.load(code, entity("Mat", (3, 3), Body={}), sign, own={"GridMovement": {}}, modules=modules)
    game.play("press right\nwait 30\n" * 3 + "press use")
    assert sorted(lua.printed(game)[:2]) == ["step nil", "touch Mat"]
    assert sorted(lua.printed(game)[2:4]) == ["leave Mat", "step nil"]
    assert lua.printed(game)[4:] == ["bump Sign", "use Sign Hero"]


@pytest.mark.parametrize(
    "descend",
    [
        "d.DungeonGenerator:NextFloor()",
        "d.DungeonGenerator.NextFloor()",
        "d:NextFloor()",
        'Game.Do(d, "NextFloor")',
        'Game:Do(d, "NextFloor")',
        'Game.Do("Dungeon", "DungeonGenerator.NextFloor")',
    ],
)
def test_the_dungeon_generator(lua, descend):
    code = f"""function FloorMade(self, event)
      local d, stairs = event.entity, Game.Find("Stairs")
      local made = d.DungeonGenerator
      local x, y = table.unpack(made.exitCell)
      print(made.floor, made.Floor, d.Floor, made.usedSeed == 7, x == stairs.x, y == stairs.y)
      if d.Floor == 1 then {descend} end
    end"""
    assert lua.run(code, DUNGEON, entity("Stairs"), ticks=4) == ["1 1 1 true true true", "2 2 2 false true true"]


def test_an_event_is_its_own_if_it_has_the_component_and_else_anybodys(lua):
    code = """function start(self) if self.name == "Hero" then Game.Find("Rat").Health:Damage(2); self:Damage(3) end end
    function Hurt(self, event) print(self, event.entity, event.other, event.data) end"""
    others = entity("Rat", Health={}), entity("Judge", Script={"file": "main.lua"})
    assert lua.run(code, *others, own={"Health": {}}) == ["Hero Hero Hero 3", "Judge Rat Hero 2", "Judge Hero Hero 3"]


def test_it_sets_variables_properties_and_places(lua):
    code = """function start(self)
      local box = Game.Find("Box")
      self.keys, Game.score, box.x, box.enabled = self.keys + 1, "high", 7.5, false
      box.Body.size, box.Body.solid, self["Timer:fuse"].seconds = { 2, 3 }, true, 0.25
      self.Inventory:Give("Key", 2); print(self.Inventory.Key, self.Inventory.Gem, self.Inventory.items.Key)
      self.Inventory.items = {}
      self.HitEffects.enabled = false
      print(self["Timer:fuse"].Remaining, self.Timer, box.Health, box.parent, box.Body.size[2])
    end"""
    game = lua.load(
        code, entity("Box", Body={}), own={"Timer:fuse": {}, "Inventory": {}, "Health": {}, "HitEffects": {}}
    )
    game.step()
    assert lua.printed(game) == ["2 0 2", "0.25 nil nil nil 3"]
    read = ("Hero.keys", "Game.score", "Box.X", "Box.Enabled", "Box.Body.solid", "Hero.Inventory.Count")
    assert [game.read(one) for one in read] == [2, "high", 7.5, False, True, 0]


def test_it_finds_spawns_moves_and_removes(lua):
    code = """function start(self)
      local a, b, c = Game.Spawn("Coin"), Game.Spawn("Coin", 5, 6), self:Spawn("Coin", 1, 0)
      print(a.x, b.y, c.x, Game.Spawn("Coin", b).x, #Game.FindAll("@loot"), Game.Find("Coin") == a, Game.Find("Nobody"))
      a:MoveTo(b); b:MoveTo { 8, 9 }; c:MoveTo(1, 2)
      print(a.x, b.x, c.x, a:Is("loot"), a:Is("Coin"), self:Is("loot"), Game.Find("Hero") == self)
      self.kept = a
      Game.Do("@loot", "Remove")
    end
    function tick(self)
      self.kept:Remove(); self.kept.x = 1
      print(self.kept.exists, self.exists); self:Remove(); print(self.exists, self.x)
    end"""
    game = lua.load(code, prefabs={"Coin": {"tags": ["loot"]}})
    game.step(2)
    assert lua.printed(game) == ["2 6 3 5 4 true nil", "5 8 1 true true false true", "false true", "false 2"]
    assert game.state()["entities"] == []


def test_what_has_just_been_removed_can_be_recognised(lua):
    code = """function touch(self, other) other:Remove() end
    function leave(self, other)
      print(other.exists, other.name, other.x, other:Is("soft"), Game.Spawn("Dust", other).y)
    end"""
    mat = entity("Mat", (2, 3), Body={}) | {"tags": ["soft"]}
    assert lua.run(code, mat, prefabs={"Dust": {}}) == ["false Mat 2 true 3"]


def test_controls_and_the_games_own_actions(lua):
    code = """function tick()
      print(Game.Scene, Game.Held("fire"), Game.Pressed("fire"), Game.Held("fire", 2))
      if Game.Tick == 2 then Game.Shake(2); Game.Do(Game, "Scene", "End") end
    end"""
    game = lua.load(code, files={"scenes/End.json": {"format": 1}})
    game.press("fire", 3)
    assert lua.printed(game) == ["Main true true false", "Main true false false"] and game.read("Game.Scene") == "End"


def test_each_script_has_its_own_memory_and_globals(lua):
    code = """NAME = 'main'
    function tick(self) self.n = (self.n or 0) + 1; for k, v in pairs(self) do print(NAME, k, v) end end"""
    second = "function tick(self) print(NAME, self.n); self.n = 'mine'; self['Script:b'].enabled = false end"
    printed = lua.run(code, own={"Script:b": {"file": "scripts/Second"}}, modules={"second": second}, ticks=2)
    assert printed == ["main n 1", "nil nil", "main n 2"]


def test_modules_load_once_and_count_in_the_digest(lua):
    code = """local first = require("lib." .. "tools")
    function start() print(first == require "lib/tools", require("late").word, SHARED) end"""
    games = [
        lua.load(code, modules={"lib/tools": "SHARED = 4 return {}", "late": f"return {{ word = '{word}' }}"})
        for word in "ab"
    ]
    games[0].step()
    assert lua.printed(games[0]) == ["true a 4"]
    with pytest.raises(ValueError, match="another game"):
        games[1].restore(games[0].snapshot())


def test_memory_is_kept_between_scenes_and_taken_back_by_undo(lua):
    code = "function step(self) self.steps = (self.steps or 0) + 1; print(Game.Scene, self.steps) end"
    hero = entity("Walker", GridMovement={"player": 1}, Script={"file": "steps"}, Undo={}) | {"keep": True}
    scenes = {"scenes/End.json": {"format": 1, "entities": [hero]}}
    game = lua.load("function start() end", hero, modules={"steps": code}, files=scenes)
    game.play("press up\nwait 30\n" * 2 + "press cancel\nwait 30\ndo Game Scene End\nwait 2\npress up\nwait 30")
    assert lua.printed(game) == ["Main 1", "Main 2", "End 2"]


def test_a_function_can_be_called_with_no_script_component(lua):
    game = lua.load("function start() end", modules={"traps": "function spring(who, by) who.x = who.x + by end"})
    world = game._world
    traps = LoadedScript("scripts/traps.lua", world.content.files, whole_file("game.json"))
    traps.call("spring", Context(world), (EntityId(game.entity("Hero")["id"]), 4))
    assert game.read("Hero.X") == 6


def test_a_mod_replaces_a_script_and_can_require_the_games(lua):
    files = {"mods/loud/scripts/main.lua": 'function start(self) print(require "word", self.Script.file) end'}
    assert lua.run("function start() end", modules={"word": "return 'hey'"}, files=files) == ["hey main.lua"]


def test_a_games_own_component_is_reached_and_described_like_ours(lua):
    code = "function start(self) self.Magnet.reach = 1.5; self.Magnet:Grow(0.25); print(self.Magnet.reach) end"
    (magnet,) = (REPOSITORY / "examples" / "python-component" / "components").glob("*.py")
    files = {"components/magnet.py": magnet.read_bytes()}
    folder = lua.folder(code, own={"Magnet": {}}, files=files, prefabs={"Coin": {}})
    assert "trusted" in cli("schema", "lua", "--game", folder).stderr
    cli("trust", folder)
    for words in (("schema", "lua"), ("schema", "scene"), ("describe",), ("describe", "magnet")):
        assert "Draws coins" in cli(*words, "--game", folder).stdout
    game = tilewright.load(folder)
    game.step()
    assert lua.printed(game) == ["1.75"]


AS_JSON = """local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\\\]', function(c) return ("\\\\u%04x"):format(c:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  local items = {}
  for key, item in pairs(value) do items[#items + 1] = json(tostring(key)) .. ":" .. json(item) end
  return "{" .. table.concat(items, ",") .. "}"
end
"""
NEEDED = {
    "Tilemap": room("#.", "..")["components"]["Tilemap"],
    "Script": {"file": "main.lua", "enabled": False},
    "Trigger": {"on": "step", "do": ["Game Add score 1"]},
    "Wire": {"output": "Game.score > 1", "input": "Game Add score 1"},
    "DungeonGenerator": {"players": "Hero", "floorTile": 1},
    "Dialogue": {"pages": ["Hello"]},
    "Chase": {"target": "Hero"},
    "Flee": {"from": "Hero"},
    "Tween": {"to": 3},
    "Pickup": {"by": "Hero"},
    "TowerDefence": {"map": "Road"},
    "Level": {"file": "data/home.lvl"},
    "Background": {"file": "sky.ini"},
}
FILES_NEEDED = {
    "Background": {"sky.ini": "[background2]"},
    "TowerDefence": map_files("Road"),
    "Level": {"data/home.lvl": layout("  ")},
}


def as_lua_has_it(value):
    pairs = value.items() if isinstance(value, dict) else enumerate(value, 1) if isinstance(value, list) else None
    return value if pairs is None else {str(key): as_lua_has_it(item) for key, item in pairs if item is not None}


@pytest.mark.parametrize("name", COMPONENTS)
def test_every_member_of_every_component_can_be_reached(lua, name):
    component = COMPONENTS[name]
    keys = [key for key, field in component.fields.items() if field.role != "state"]
    code = f"""{AS_JSON} function message()
      local part = Game.Find("Thing").{name}
      for key in ("{" ".join(component.actions)}"):gmatch("%S+") do assert(type(part[key]) == "function") end
      for key in ("{" ".join([*keys, *component.outputs])}"):gmatch("%S+") do
        print(json(select(2, pcall(function() return part[key] end))))
      end
    end"""
    parts = {one.__name__: NEEDED.get(one.__name__, {}) for one in (*component.requires, component)}
    parts |= {"GridMovement": {"player": 2}} if name in ("Chase", "Flee", "Wander", "Patrol") else {}
    parts |= {"Tilemap": {}} if name == "Level" else {}
    game = lua.load(code, entity("Thing", (30, 30), **parts), files=FILES_NEEDED.get(name, {}))
    game.step()
    state = game.entity("Thing")["components"][name]
    expected = [(state | state["live"])[key] for key in keys]
    expected += [] if component.cosmetic else [game.read(f"Thing.{name}.{key}") for key in component.outputs]
    game.play("do Game Send Look\nwait 1")
    read = [json.loads(line) for line in lua.printed(game)[-len(keys) - len(component.outputs) :]]
    if component.cosmetic:
        assert read and all("only seen" in one for one in read)
    else:
        assert read == [as_lua_has_it(one) for one in expected]
