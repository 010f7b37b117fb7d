from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.store.memo import Memo


@given(st.lists(st.integers(1, 20)))
def test_a_memo_is_right_bounded_and_keeps_what_is_asked_for_often(keys):
    asked = []
    memo = Memo(lambda key: asked.append(key) or -key, 3)
    for key in keys:
        assert (memo[key], memo[0]) == (-key, 0)
        assert sum(map(memo.holds, range(21))) <= 6
    assert asked.count(0) <= 1
