"""Decides which chambers are joined: a tree of short corridors, then the loops."""

from typing import TypeAlias

from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.boxes import Box, X, Y, gap
from tilewright.modules.dungeons.layout.ground import Ground
from tilewright.modules.dungeons.layout.plots import Division
from tilewright.modules.dungeons.layout.routes import Router

Pair: TypeAlias = tuple[int, int]


class Network:
    def __init__(self, ground: Ground, chambers: list[Box], division: Division, width: int, stream: Stream) -> None:
        self._ground = ground
        self._chambers = chambers
        self._cuts = division.cuts
        self._stream = stream
        self._router = Router(width, stream)
        self._pairs = sorted(division.neighbours(), key=self._rough_distance)
        self._branches: list[list[int]] = [[] for _ in chambers]

    def dig_tree(self) -> None:
        """Kruskal's algorithm. A sure route over each cut holds its place until its turn, so none can be blocked."""
        ground, chambers = self._ground, self._chambers
        sure_routes = {}
        for cut in self._cuts:
            one, other = cut.before[0], cut.after[0]
            sure_routes[one, other] = route = self._router.sure_route(chambers[one], chambers[other], cut)
            ground.dig(route)

        groups = list(range(len(chambers)))
        for one, other in self._pairs:
            sure_route = sure_routes.pop((one, other), ())
            ground.fill_in(sure_route)
            group, other_group = _group_of(one, groups), _group_of(other, groups)
            if group == other_group:
                continue
            if not ground.dig_first_free(self._router.direct_routes(chambers[one], chambers[other])):
                if not sure_route:
                    continue
                ground.dig(sure_route)
            groups[max(group, other_group)] = min(group, other_group)
            self._branches[one].append(other)
            self._branches[other].append(one)

    def dead_ends(self) -> list[int]:
        """Of the tree, whatever loops there are."""
        return [chamber for chamber, branches in enumerate(self._branches) if len(branches) <= 1]

    def dig_loops(self, count: int) -> None:
        """Goes round the pairs, those that make the larger rings first, until there are enough or none has room."""
        if not count:
            return
        chambers, router = self._chambers, self._router
        pairs = sorted(self._pairs, key=self._closeness_in_tree)
        for routes, repeat in ((router.direct_routes, False), (router.all_routes, True)):
            waiting = list(pairs)
            for one, other in waiting:
                if self._ground.dig_first_free(routes(chambers[one], chambers[other])):
                    count -= 1
                    if not count:
                        return
                    if repeat:
                        waiting.append((one, other))

    def _rough_distance(self, pair: Pair) -> int:
        """Blurred, so that evenly spaced rooms make a maze and not a comb."""
        one, other = self._chambers[pair[0]], self._chambers[pair[1]]
        return 4 * (len(gap(one[X], other[X])) + len(gap(one[Y], other[Y]))) + self._stream.below(16)

    def _closeness_in_tree(self, pair: Pair) -> int:
        """2 if one corridor joins them, 1 if two do, otherwise 0."""
        branches, other_branches = self._branches[pair[0]], self._branches[pair[1]]
        return 2 if pair[1] in branches else any(chamber in other_branches for chamber in branches)


def _group_of(chamber: int, groups: list[int]) -> int:
    while groups[chamber] != chamber:
        groups[chamber] = groups[groups[chamber]]
        chamber = groups[chamber]
    return chamber
