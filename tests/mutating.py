"""Damage data at random, to see that its reader refuses it in good order."""

import copy

from hypothesis import strategies as st

ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 8)
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["libre", "sec.plus", "face", "plus", "throw", "write", "create", "\ud800", "\0"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=5,
)


@st.composite
def damaged(draw, data):
    """A copy in which one value, at any depth, is replaced or removed."""
    copied = holder = copy.deepcopy(data)
    while True:
        key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 4))):
            break
        holder = holder[key]
    if draw(st.integers(0, 4)):
        holder[key] = draw(ANY_JSON)
    else:
        del holder[key]
    return copied
