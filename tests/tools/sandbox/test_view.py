import os

from hypothesis import given
from hypothesis import strategies as st

from surefoot.tools.sandbox.view import links_to

NAMES = st.sampled_from(["a", "b", "c", "..", "."])
PATHS = st.lists(NAMES, min_size=1, max_size=4).map("/".join)


@given(targets=st.tuples(PATHS, PATHS), path=PATHS)
def test_the_links_on_a_way_are_enough_to_walk_it_again(tmp_path_factory, targets, path):
    root = tmp_path_factory.mktemp("links")
    (root / "c").mkdir()
    places = [root / "a", root / "c" / "b"]
    for place, target in zip(places, targets, strict=True):
        place.symlink_to(target)
    if os.access(root / path, os.F_OK):
        real = (root / path).resolve()
        for place in set(places) - set(links_to(root / path)):
            place.unlink()
        assert (root / path).resolve(strict=True) == real
