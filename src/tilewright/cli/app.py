"""The command line of an exported app, which has one game and needs no PATH."""

from pathlib import Path

from tilewright.project.own_python.trusting import trust_what_is_bundled

_COMMANDS = ("play", "host", "join", "run", "shot", "test", "check")
_HELP = """Usage: {name} [COMMAND] [OPTIONS]

With no command it plays. The commands are {commands}.
Each explains itself with --help. Leave out the PATH that it names: that is always this game."""


def words_for(game: Path, words: list[str]) -> list[str]:
    trust_what_is_bundled(game)
    if words[:1] in (["--help"], ["-h"]):
        print(_HELP.format(name=game.name, commands=", ".join((*_COMMANDS, "replay"))))
        raise SystemExit
    if words[:1] == ["--version"]:
        return words
    if words[:1] == ["replay"]:
        return [*words, "--game", str(game)]
    command, *rest = words if words and words[0] in _COMMANDS else ["play", *words]
    return [command, *rest, str(game)] if command == "join" else [command, str(game), *rest]
