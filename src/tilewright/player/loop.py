"""Plays a run in a window: ticks at a fixed rate, and frames as often as the screen takes them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pygame

from tilewright.core.problems import ContentError, Problem
from tilewright.modules.ui.keys import show_keys
from tilewright.modules.wiring.sounds import music_of
from tilewright.player.failures import Failures
from tilewright.player.hotkeys import controls_of
from tilewright.player.live_reload import LiveReload
from tilewright.player.meeting import Meeting
from tilewright.player.menu.overlay import Overlay
from tilewright.player.menu.pause_page import Handles
from tilewright.player.notices import Notices
from tilewright.player.panel import Panel, opposite
from tilewright.player.preferences import Preferences
from tilewright.player.saving import Saving, is_a_whole_game
from tilewright.player.session import Session
from tilewright.player.sharing import SECOND_PLAYERS_KEYS, seat, second_keys
from tilewright.player.shelf import Shelf
from tilewright.player.stage import Stage
from tilewright.player.steering import Steering
from tilewright.player.stored import StoredVariables
from tilewright.player.switchboard import Switchboard
from tilewright.player.tips import Tips
from tilewright.player.travel.clock import Clock
from tilewright.player.travel.mode import LONGEST_CATCH_UP
from tilewright.player.travel.online import Online
from tilewright.player.user_files import UserFiles
from tilewright.timeline.run import Run

if TYPE_CHECKING:
    from tilewright.net.peer import Peer

_MOST_FRAMES_A_SECOND, _MENU_FRAMES_A_SECOND = 250, 40


class Player:
    """`script` steps the run a tick at a time; the devices take over when it ends, for `ticks` more if given.

    A run that has a future is always shown as a `replay`. `rewind` allows rewinding whatever the game says. With
    `loop`, every reload plays that many seconds of input in a loop. `players` share the machine. `meet` is called once
    the window is open, and makes it a network game.
    """

    def __init__(
        self,
        run: Run,
        script: Iterator[None] | None,
        ticks: int | None,
        fullscreen: bool,
        warn: Callable[[Problem], None],
        *,
        replay: bool = False,
        rewind: bool = False,
        loop: float | None = None,
        players: int = 1,
        meet: "Callable[[], Peer] | None" = None,
    ) -> None:
        content, files = run.world.content, UserFiles(warn)
        is_replay, shelf = replay or run.world.tick < run.last_tick, Shelf(content, files)
        is_own_game = script is None and not is_replay
        self._run = run
        self._always_rewinds = rewind or is_replay or loop is not None
        self._preferences = preferences = Preferences(controls_of(content, self._always_rewinds), files, shelf)
        self._stored = StoredVariables(content.settings, shelf) if is_own_game and content.settings.stored else None
        self._stage = stage = Stage(run, preferences.options, fullscreen, warn, players)
        self._window = window = stage.window
        self._steering = Steering(content.settings, preferences.keymap.of_the_game(), window.to_view, players)
        self._session = Session(run, script, ticks, stage, self._steering, self._stored, warn)
        self._clock = Clock(self._session, stage, preferences, is_replay, loop, self._go_on)
        self._failures = Failures(run, warn)
        self._notices = notices = Notices()
        keeps_saves = is_own_game and is_a_whole_game(run)
        self._saving = Saving(run, shelf if keeps_saves else None, notices, warn, self._clock.note_load)
        self._reload = LiveReload(run, notices, warn) if run.recipe else None
        self._session.after_a_jump += [self._saving.count, lambda: seat(run, players)]
        self._session.after_a_jump += [*([self._reload.catch_up] if self._reload else [])]
        handles = Handles(
            self._resume,
            self._quit,
            self._toggle_fullscreen,
            lambda: window.is_fullscreen,
            stage.speaker.beep,
            self._clock.open_timeline,
            lambda: self._meeting.peer.invitation if self._meeting.peer else None,
        )
        self._overlay = Overlay(run, preferences, window, self._saving, handles)
        self._news_panel, self._time_panel = Panel(content.files), Panel(content.files)
        self._switchboard = Switchboard(preferences, self._clock, self._saving, self._overlay)
        self._tips = Tips(preferences, self._notices) if is_own_game else None
        self._meeting = Meeting(run, self._overlay, notices, warn, self._go_online, self._quit)
        self._bind()
        if players == 1:
            self._saving.pass_invitations_to(self._meeting.ask)
        else:
            notices.say(SECOND_PLAYERS_KEYS)
        if meet:
            self._meeting.adopt(meet())
        elif not is_replay:
            seat(run, players)
        if self._tips and players == 1 and keeps_saves and run.start_state is None and self._saving.listed():
            self._tips.tell_of_saves()

    def play(self) -> None:
        """Raises ContentError if it ends on a failure. Problems that `warn` has been given are not in it again."""
        pace, last = pygame.Clock(), time.perf_counter()
        try:
            while not self._session.is_over:
                for event in pygame.event.get():
                    with self._guarded():
                        self._handle(event)
                now = time.perf_counter()
                self._frame(now - last if self._meeting.peer else min(now - last, LONGEST_CATCH_UP))
                last = now
                if self._stored:
                    self._stored.write_if_due(now)
                is_still = self._overlay.is_open and not self._meeting.peer
                pace.tick(_MENU_FRAMES_A_SECOND if is_still else _MOST_FRAMES_A_SECOND)
            if self._clock.is_at_the_present and self._may_autosave:
                self._saving.autosave()
        finally:
            self._meeting.close()
            self._saving.close()
            if self._reload:
                self._reload.close()
            if self._stored:
                self._stored.write()
            self._preferences.save()
            self._window.close()
            pygame.quit()
        if self._failures.is_stopped or self._meeting.has_failed:
            raise ContentError

    @property
    def _may_autosave(self) -> bool:
        return not (self._failures.is_stopped or self._meeting.peer) and self._session.ticks_left is None

    def _handle(self, event: pygame.Event) -> None:
        key, mod = (event.key, event.mod) if event.type == pygame.KEYDOWN else (None, 0)
        with_ctrl = mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        asks_to_quit = key == pygame.K_q and (with_ctrl or (self._overlay.is_open and not self._overlay.wants(event)))
        if asks_to_quit or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif key == pygame.K_F11 or (key == pygame.K_RETURN and mod & pygame.KMOD_ALT):
            self._toggle_fullscreen()
        else:
            # The game's controls follow the devices even while it is not live.
            was_in_menu, is_kept_from_the_game = self._overlay.is_open, self._switchboard.handle(event)
            if self._overlay.is_open and not was_in_menu:
                self._notices.hush()
            commands = self._steering.commands(event, self._stage.view, is_kept_from_the_game)
            if self._clock.is_live:
                self._session.issue(commands)

    def _go_on(self) -> None:
        self._failures.is_stopped = False
        if self._overlay.is_open:
            self._resume()

    def _go_online(self, peer: "Peer") -> None:
        """Nothing may change the past now, or the files."""
        self._session.look_away()
        self._session.send_elsewhere = peer.press
        self._clock.mode, self._tips = Online(self._session, peer, self._stage.speaker.play), None
        if self._reload:
            self._reload.close()
        self._reload = None
        self._preferences.follow(controls_of(self._run.world.content, False, is_online=True))
        self._bind()

    def _resume(self) -> None:
        self._overlay.close()
        self._bind()
        self._preferences.save()

    def _bind(self) -> None:
        controls = self._preferences.keymap.of_the_game()
        releases = self._steering.rebind(controls, self._stage.view)
        if self._clock.is_live:
            self._session.issue(releases)
        show_keys(self._run.world, controls)
        if len(self._stage.players) > 1:
            show_keys(self._run.world, second_keys(controls), 2)

    def _quit(self) -> None:
        self._session.is_over = True

    def _toggle_fullscreen(self) -> None:
        self._window.toggle_fullscreen()
        self._preferences.options.fullscreen = self._window.is_fullscreen
        self._preferences.save()

    def _frame(self, seconds: float) -> None:
        self._overlay.pass_time(seconds)
        self._notices.pass_time(seconds)
        with self._guarded():
            if self._reload and self._clock.takes_reloads and self._reload.poll():
                if self._failures.is_stopped:
                    self._go_on()
                self._clock.note_reload()
            self._meeting.poll()
            if self._meeting.peer:
                self._meeting.keep_up(lambda: self._clock.mode.pass_time(seconds))
            elif not self._overlay.is_open:
                self._pass_time(seconds)
            if self._overlay.is_open and not self._overlay.is_dragging:
                self._preferences.save()
        with self._guarded():
            if (peer := self._meeting.peer) and self._stage.players != [peer.player or 1]:
                self._stage.show_players([peer.player or 1])
            if self._stage.follow():
                if self._preferences.follow(controls_of(self._run.world.content, self._always_rewinds, bool(peer))):
                    self._overlay.start_again()
                self._bind()
        self._show(seconds)

    def _pass_time(self, seconds: float) -> None:
        self._clock.mode.pass_time(seconds)
        if self._clock.is_live and self._may_autosave:
            self._saving.pass_time(seconds)
            if self._tips:
                self._tips.pass_time(seconds, self._run.world, self._switchboard.uses_pad)

    def _show(self, seconds: float) -> None:
        mode, picture, room = self._clock.mode, None, self._window.room_for_menu()
        with self._guarded():
            picture = self._stage.paint(1 if self._failures.is_stopped else mode.part)
            mode.retouch(picture)
        in_menu = self._overlay.is_open
        music = None if self._failures.is_stopped else music_of(self._run.world)
        self._stage.speaker.follow(music, in_menu or not mode.is_heard, seconds)
        sheet = None if in_menu else mode.draw(self._time_panel.stamps, room, self._switchboard.uses_pad)
        news = self._notices.draw(self._news_panel.stamps, room)
        panels = self._news_panel.showing(news, opposite(mode.anchor)) + self._time_panel.showing(sheet, mode.anchor)
        self._window.show(picture, self._overlay.picture(), panels)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as failure:
            if not self._failures.is_stopped:
                self._overlay.show_problems(self._failures.report(failure, self._session.ticks_left is None))
                self._session.note_failure()
                self._clock.stop()
                self._notices.hush()
