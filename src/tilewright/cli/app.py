"""The command line of an exported app, which has one game and needs no PATH."""

from pathlib import Path

from tilewright.project.own_python.trusting import trust_what_is_bundled

_COMMANDS = ("play", "host", "join", "run", "shot", "test", "check")


def words_for(game: Path, words: list[str]) -> list[str]:
    trust_what_is_bundled(game)
    if words[:1] == ["--version"]:
        return words
    if words[:1] == ["replay"]:
        return [*words, "--game", str(game)]
    command, *rest = words if words and words[0] in _COMMANDS else ["play", *words]
    return [command, *rest, str(game)] if command == "join" else [command, str(game), *rest]
