from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.morphology.analyser import load_analyser
from corpus_forge.morphology.sounds import ending_of

PIECES = st.sampled_from(["ler", "i", "im", "n", "de", "ki", "di", "me", "y", "ecek", "eceğ", "iyor", "x", "lik"])


@given(st.sampled_from(["noun", "long-verb"]), st.sampled_from(["ev", "dede"]), st.lists(PIECES, max_size=4))
def test_the_automaton_turns_down_no_chain(state, stem, pieces):
    chains, letters = load_analyser().chains, "".join(pieces)
    for end in range(len(letters) + 1):
        assert chains.read((state,), ending_of(stem), letters[:end]) == chains.best(
            (state,), ending_of(stem), letters[:end]
        )
