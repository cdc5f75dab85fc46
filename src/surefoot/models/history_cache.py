"""Histories as bytes, so that a turn encodes only the messages that it adds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from surefoot.kernel.model import Message, Reply, image_of
from surefoot.models.wire import Images

PIECE_BYTES = 64_000


@dataclass
class _Encoded:
    rest: tuple[Message, ...] = ()
    """All but the first message, which as the key must be free to die."""
    pieces: list[bytes] = field(default_factory=list)
    pictures: dict[str, bool] = field(default_factory=dict)
    """Those that the messages name, and whether each went along."""

    def leads_to(self, rest: tuple[Message, ...], images: Images) -> bool:
        """Neighbours of one role are merged, so what is new must begin where the model speaks."""
        known = len(self.rest)
        if rest[:known] != self.rest or any((p in images) != s for p, s in self.pictures.items()):
            return False
        replied = bool(known) and isinstance(rest[known - 1], Reply)
        return known == len(rest) or (isinstance(rest[known], Reply) and not replied)


class HistoryCache:
    """Keeps a history's bytes for as long as its first message lives."""

    def __init__(self, encode: Callable[[Sequence[Message], Images], Iterable[bytes]]) -> None:
        self._encode = encode
        self._kept: WeakKeyDictionary[Message, _Encoded] = WeakKeyDictionary()

    def __call__(self, messages: Sequence[Message], images: Images) -> Sequence[bytes]:
        """The items of a JSON array, several to a piece."""
        first, rest = messages[0], tuple(messages[1:])
        if (kept := self._kept.pop(first, None)) and kept.leads_to(rest, images):
            new = rest[len(kept.rest) :]
        else:
            kept, new = _Encoded(), messages
        for item in self._encode(new, images):
            if kept.pieces and len(kept.pieces[-1]) < PIECE_BYTES:
                kept.pieces[-1] += b"," + item
            else:
                kept.pieces.append(item)
        pictures = filter(None, map(image_of, new))
        kept.pictures |= {picture: picture in images for picture in pictures}
        kept.rest = rest
        self._kept[first] = kept
        return kept.pieces
