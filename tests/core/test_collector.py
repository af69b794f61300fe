import gc

import pytest

from rolecall.collector import without_collecting


@pytest.mark.parametrize("count", [10, 300_000])
def test_the_collector_comes_back_on_and_still_finds_what_was_made_meanwhile(count):
    with without_collecting():
        with without_collecting():
            loop = [[] for _ in range(count)]
            loop.append(loop)
        assert not gc.isenabled()
    del loop
    assert gc.isenabled()
    assert gc.collect() > count
