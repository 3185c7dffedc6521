"""Whether two machines have the same game, and if not, what differs."""

import xxhash

from tilewright.core.problems import quote
from tilewright.net.protocol import Offer, plain
from tilewright.timeline.recordings.rules import rules_of
from tilewright.timeline.run import Run

_MOST_NAMES = 5
_READ_ON_DEMAND = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tga", ".wav", ".ogg", ".flac", ".mp3")


def offer_of(run: Run, session: str) -> Offer:
    content = run.world.content
    files = {
        name: xxhash.xxh3_64_hexdigest(data.replace(b"\r\n", b"\n"))
        for name, data in content.files.used().items()
        if data is not None
    }
    settings = list(run.recipe.settings) if run.recipe else []
    return Offer(session, content.settings.name, content.digest, rules_of(content), files, settings)


def disagreement(hosts: Offer, own: Offer) -> str | None:
    if hosts.digest == own.digest:
        unlike = [
            name or "the engine"
            for name in {**hosts.rules, **own.rules}
            if hosts.rules.get(name) != own.rules.get(name)
        ]
        return f"its Tilewright has other rules for {_listed(unlike)}" if unlike else None
    changed = [name for name in own.files if hosts.files.get(name, own.files[name]) != own.files[name]]
    missing, extra = (
        [name for name in one.files if name not in other.files and not name.lower().endswith(_READ_ON_DEMAND)]
        for one, other in ((hosts, own), (own, hosts))
    )
    causes = [f"it plays {quote(plain(hosts.game, 100))}, and this is {quote(own.game)}"] * (hosts.game != own.game)
    causes += [f"these files differ: {_listed(changed)}"] * bool(changed)
    causes += [f"only the host has {_listed(missing)}"] * bool(missing)
    causes += [f"only this copy has {_listed(extra)}"] * bool(extra)
    if hosts.settings != own.settings:
        causes.append(f"the host's --set is {_listed(hosts.settings) or 'not given'}")
    return "; ".join(causes) or "the files differ in their line ends, or a picture or sound is missing on one side"


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(plain(name, 100) for name in sorted(names)[:_MOST_NAMES]) + f" and {more} more" * (more > 0)
