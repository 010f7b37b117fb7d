from corpus_forge.cleanup.letter_model import LetterModel, Swaps


def test_swaps_are_found_and_cost_what_the_changed_word_does():
    model, word = LetterModel(["mesele", "memur", "ırmak", "derneği"]), "rnernur"
    pairs = [("rn", "m"), ("r", "ı"), ("", " "), ("", "e"), ("u", ""), ("nur", "mak"), ("x", "a")]
    spelt, swaps = model.spelt(["ev", word]), Swaps(pairs)
    places, numbers = spelt.places(swaps)
    changes = spelt.changes(swaps, places, numbers)
    found = {
        (at, number): change for at, number, change in zip(places - spelt.starts[1], numbers, changes, strict=True)
    }
    assert {key: change for key, change in found.items() if key[0] >= 0} == {
        (at, number): model.spelt([word[:at] + new + word[at + len(old) :]]).costs[0] - spelt.costs[1]
        for number, (old, new) in enumerate(pairs)
        for at in range(not old, len(word))
        if word.startswith(old, at)
    }
