"""The features. This file lists their components, and gives the order of a tick and of a frame."""

from collections.abc import Iterable
from functools import partial

from tilewright.core.commands import Choose, Command
from tilewright.core.component import Component
from tilewright.core.world import World
from tilewright.modules.backgrounds.background import Background
from tilewright.modules.backgrounds.draw import draw_backgrounds
from tilewright.modules.combat.attack import Attack, strike_on_bumps, strike_on_steps, strike_on_touch
from tilewright.modules.combat.brains import Chase, Flee, Wander
from tilewright.modules.combat.checkpoints import Checkpoint, Respawn, lose_the_fallen, run_respawns
from tilewright.modules.combat.health import Health, bury_the_fallen
from tilewright.modules.combat.patrol import Patrol, run_patrols
from tilewright.modules.combat.projectile import Projectile, clear_spent_shots, fly
from tilewright.modules.combat.statuses import set_paces
from tilewright.modules.combat.stomping import Stompable, stomp
from tilewright.modules.combat.thinking import move_in_real_time, take_turn
from tilewright.modules.combat.turns import Turns, turns_of
from tilewright.modules.dungeons.floors import make_floors, watch_exits
from tilewright.modules.dungeons.generator import DungeonGenerator
from tilewright.modules.effects.draw import draw_effects
from tilewright.modules.effects.emitting import emit_particles
from tilewright.modules.effects.hits import HitEffects
from tilewright.modules.effects.particles import Particles
from tilewright.modules.fog.cones import Sight, draw_cones, watch_cones
from tilewright.modules.fog.fog import Fog
from tilewright.modules.fog.looking import look_around
from tilewright.modules.fog.minimap import Minimap, draw_minimaps
from tilewright.modules.fog.torchlight import draw_fog
from tilewright.modules.levels.level import Level
from tilewright.modules.levels.running import arrive_by_stairs, shunned_squares, watch_squares
from tilewright.modules.movement.body import Body
from tilewright.modules.movement.contacts import announce_new_bumps, part_from_the_removed, use_things, watch_touches
from tilewright.modules.movement.free import FreeMovement, face_aims, move_freely
from tilewright.modules.movement.gliding import glide
from tilewright.modules.movement.grid import GridMovement
from tilewright.modules.movement.platform import PlatformMovement
from tilewright.modules.movement.platforming import move_on_platforms
from tilewright.modules.movement.stepping import finish_steps, may_step, wished_steps
from tilewright.modules.movement.walker import Walker, walk
from tilewright.modules.party.seating import seat_players
from tilewright.modules.party.tags import draw_names
from tilewright.modules.powers.auto_cast import AutoCast
from tilewright.modules.powers.bar import ActionBar
from tilewright.modules.powers.caster import Caster
from tilewright.modules.powers.casting import obey_controls
from tilewright.modules.powers.corpse import Corpse, draw_corpses
from tilewright.modules.powers.draw import draw_hazards
from tilewright.modules.powers.draw_circles import HitCircles, draw_circles, trace_attacks
from tilewright.modules.powers.fighter import Fighter
from tilewright.modules.powers.fighter_minds import run_fighters
from tilewright.modules.powers.marks import draw_marks
from tilewright.modules.powers.menu import PowerMenu, toggle_menus
from tilewright.modules.powers.running import run_frames
from tilewright.modules.scripting.script import Script, tick_scripts
from tilewright.modules.sprites.camera import Camera, trail_cameras
from tilewright.modules.sprites.draw import draw_sprites
from tilewright.modules.sprites.framing import Framing, frame
from tilewright.modules.sprites.sprite import Sprite
from tilewright.modules.tiles.draw import draw_tilemaps
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.tiles.view import View, Viewer
from tilewright.modules.towers.build_menu import BuildMenu, work_build_menus
from tilewright.modules.towers.builder import Builder
from tilewright.modules.towers.defence import TowerDefence
from tilewright.modules.towers.drawing import draw_building, draw_shots, scroll
from tilewright.modules.towers.follower import RouteFollower
from tilewright.modules.towers.map_list import MapList
from tilewright.modules.towers.route_overlay import RouteOverlay, draw_routes
from tilewright.modules.towers.running import clear_the_escaped, judge_defence, run_defence
from tilewright.modules.towers.tower import Tower
from tilewright.modules.towers.wave_preview import WavePreview
from tilewright.modules.ui.menus import choose, watch_modals
from tilewright.modules.ui.screen import draw_screen
from tilewright.modules.ui.tree import WIDGETS
from tilewright.modules.wiring.actions import go_on_waiting
from tilewright.modules.wiring.commands import obey
from tilewright.modules.wiring.inventory import Inventory
from tilewright.modules.wiring.party import as_seen, seen_by
from tilewright.modules.wiring.pausing import front_panel
from tilewright.modules.wiring.pickup import Pickup, collect_pickups
from tilewright.modules.wiring.scenes import change_scene
from tilewright.modules.wiring.sounds import SoundPlayer
from tilewright.modules.wiring.spawner import Spawner, run_spawners
from tilewright.modules.wiring.timer import Timer, run_timers
from tilewright.modules.wiring.trigger import Trigger, watch_clocks_and_controls
from tilewright.modules.wiring.tween import Tween, advance_tweens
from tilewright.modules.wiring.tweening import run_tweens
from tilewright.modules.wiring.undo import Undo, take_moves_back, undoable
from tilewright.modules.wiring.wire import Wire, watch_wires

_BY_MODULE: tuple[tuple[type[Component], ...], ...] = (
    (Tilemap, Sprite, Camera),
    (GridMovement, FreeMovement, PlatformMovement, Walker, Body),
    (Trigger, Wire, Timer, Spawner, Pickup, Inventory, Tween, SoundPlayer, Undo),
    WIDGETS,
    (Health, Attack, Projectile, Turns, Chase, Flee, Wander, Patrol),
    (Stompable, Respawn, Checkpoint),
    (Fog, Minimap, Sight),
    (HitEffects, Particles),
    (Script,),
    (Background,),
    (Caster, AutoCast, Fighter, Corpse),
    (ActionBar, PowerMenu, HitCircles),
    (Level,),
    (DungeonGenerator,),
    (TowerDefence, Tower, RouteFollower),
    (MapList, BuildMenu, Builder, WavePreview, RouteOverlay),
)
COMPONENTS = {component.__name__: component for module in _BY_MODULE for component in module}


def run_tick(world: World, commands: Iterable[Command]) -> None:
    world.begin_tick()
    watch_modals(world)
    for command in commands:
        if isinstance(command, Choose):
            choose(world, command)
        else:
            obey(world, command)
    seat_players(world, is_new_scene=False)
    _settle(world, begin=False)
    world.take_input()
    if change_scene(world) or take_moves_back(world):
        arrive_by_stairs(world)
        watch_modals(world)
        world.take_input()
        seat_players(world, is_new_scene=True)
    toggle_menus(world)
    if is_siege := world.content.tower_maps:
        work_build_menus(world)
    make_floors(world)
    go_on_waiting(world)
    _settle(world)
    if not world.paused:
        face_aims(world)
        watch_clocks_and_controls(world)
        run_timers(world)
        use_things(world)
        _settle(world)
        run_spawners(world)
        tick_scripts(world)
        set_paces(world)
        run_respawns(world)
        obey_controls(world)
        _move(world)
        if is_siege:
            run_defence(world)
        for system in world.content.systems:
            system(world)
        advance_tweens(world)
    elif front_panel(world) or not world.input_is_taken:
        watch_clocks_and_controls(world)
        run_timers(world)
        _settle(world)
        advance_tweens(world)
    run_tweens(world)
    finish_steps(world)
    glide(world)
    if world.tables[PlatformMovement].count and not world.paused:
        _move_side_on(world)
    if world.cache.get(_meet) != world.entities.changes:
        _meet(world)
    if not world.paused:
        watch_cones(world)
        strike_on_touch(world)
        run_frames(world)
        trace_attacks(world)
    _settle(world)
    if is_siege and judge_defence(world):
        _settle(world)
    if watch_wires(world):
        _settle(world)
    look_around(world)
    emit_particles(world)
    trail_cameras(world)
    world.end_tick()


def _move(world: World) -> None:
    """Players first, then creatures, then shots."""
    turns = turns_of(world)
    steps = (
        wished_steps(world, turns is not None and turns.holds_players(), shunned_squares) if may_step(world) else None
    )
    ends_turn = turns is not None and (turns.is_passed() or bool(steps and steps.by_a_player(bumps_count=True)))
    if steps:
        with undoable(world, steps) as must_settle:
            strike_on_steps(world, steps.take())
            if must_settle:
                _settle(world)
    if turns and ends_turn:
        _settle(world)
        take_turn(world, turns)
    urges = run_patrols(world, move_in_real_time(world, steps_too=turns is None), may_step=turns is None or ends_turn)
    run_fighters(world, urges)
    bumps = move_freely(world, urges) + walk(world)
    announce_new_bumps(world, bumps)
    strike_on_bumps(world, bumps)
    watch_squares(world)
    fly(world)


def _move_side_on(world: World) -> None:
    mishaps = move_on_platforms(world)
    stomp(world, mishaps.stomps)
    announce_new_bumps(world, mishaps.bumps, "leaning")
    strike_on_bumps(world, mishaps.bumps)
    if mishaps.fallen:
        _settle(world)
        lose_the_fallen(world, mishaps.fallen)


def _meet(world: World) -> None:
    """What follows from where things are. It can be skipped until something changes, unless a Pickup is waiting."""
    world.entities.carry_children()
    if not world.paused:
        is_waiting = collect_pickups(world)
        watch_touches(world)
        watch_exits(world)
        world.cache[_meet] = None if is_waiting else world.entities.changes


def _settle(world: World, *, begin: bool = True) -> None:
    """Until nothing more follows from what has happened."""
    if world.post.is_settled():
        return
    world.post.deliver(begin=begin)
    while world.notes and (
        bury_the_fallen(world) or clear_spent_shots(world) or clear_the_escaped(world) or part_from_the_removed(world)
    ):
        world.post.deliver(begin=begin)


def draw_frame(world: World, viewer: Viewer, framing: Framing, part: float = 1) -> View:
    """The world when `part` of its last tick has passed. It only reads."""
    with seen_by(world, viewer.player):
        return _draw(frame(world, viewer, framing, part, partial(as_seen, world)), framing)


def _draw(view: View, framing: Framing) -> View:
    scroll(view, framing)
    draw_tilemaps(view)
    if not view.whole:
        draw_cones(view)
        draw_fog(view)
    draw_backgrounds(view)
    draw_corpses(view)
    draw_sprites(view)
    draw_routes(view, framing.routes)
    if not view.whole:
        draw_marks(view)
        draw_hazards(view)
        draw_shots(view)
        draw_effects(view)
        draw_circles(view)
        draw_names(view)
        draw_minimaps(view)
        draw_screen(view)
        draw_building(view)
    return view


def draw_screen_alone(world: World, viewer: Viewer) -> View:
    """The game's own view with only its HUD and menus, on a clear ground."""
    view = frame(world, viewer, Framing(), 1, partial(as_seen, world))
    view.draw.background = 0
    draw_screen(view)
    return view
