import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_forge.errors import InputError
from corpus_forge.morphology.analyser import Analyser, load_analyser
from corpus_forge.morphology.suffix_table import load_suffixes

ANALYSER = load_analyser()


@pytest.mark.parametrize(
    ("word", "stem", "suffixes"),
    [
        ("kitaplarımızdakiler", "kitap", "plural our locative relative plural"),
        ("fikrini", "fikir", "its accusative-n"),
        ("hissimiz", "his", "our"),
        ("çocuğa", "çocuk", "dative"),
        ("saatler", "saat", "plural"),
        ("gelemeyecekmişsiniz", "gel", "unable future reportedly you-all-are"),
        ("başlıyordu", "başla", "present-yor was"),
        ("olmıyan", "ol", "negative doing"),
        ("sevkedenler", "et", "doing plural"),
        ("Erzurum'dan", "Erzurum", "ablative"),
    ],
)
def test_stem_and_suffixes(word, stem, suffixes):
    best = ANALYSER.analyses(word)[0]
    assert (best.stem.latin, [morph.suffix.name for morph in best.suffixes]) == (stem, suffixes.split())


@pytest.mark.parametrize("word", ["kitapler", "kitapı", "çocuka", "evdelerev", "geldilar", "erzurum", "a" * 200])
def test_what_breaks_a_rule_is_no_word(word):
    assert not ANALYSER.knows(word)


@given(
    st.lists(st.sampled_from(["ev", "kitab", "gel", "ler", "ı", "i", "de", "n", "yor", "'", "â"]), min_size=1).map(
        "".join
    )
)
def test_an_analysis_spells_its_word(word):
    for head, form, suffixes in ((each.head, each.form, each.suffixes) for each in ANALYSER.analyses(word)):
        letters = (head.letters if head else "") + form.letters + "".join(morph.letters for morph in suffixes)
        assert letters == word.replace("'", "").replace("â", "a").replace("iyy", "iy")


def test_answers_do_not_depend_on_earlier_questions():
    words = [f"{stem.latin}ler" for stem in ANALYSER.stems[::40]]
    forwards, backwards = (Analyser(ANALYSER.stems, load_suffixes()) for _ in range(2))
    assert [forwards.analyses(word) for word in words] == [backwards.analyses(word) for word in words[::-1]][::-1]


def test_a_users_files_are_laid_over_the_shipped_ones(tmp_path):
    stems, suffixes = tmp_path / "stems.csv", tmp_path / "suffixes.tsv"
    stems.write_text("Latin;Ottoman\nzımbırık;زیمبیریق\nfikir;فیكر\n", "utf-8")
    suffixes.write_text("name\tlatin\tfollows\tgives\tottoman\nland\tistan\tnoun\tnoun\tستان\n", "utf-8")
    mine = load_analyser([stems], [suffixes])
    assert mine.knows("zımbırığistanda") and not ANALYSER.knows("zımbırığistanda")
    assert mine.analyses("fikri")[0].stem.ottoman == "فیكر"
    assert mine.digest != ANALYSER.digest
    assert pickle.loads(pickle.dumps(mine)).digest == mine.digest


def test_a_bad_row_is_named(tmp_path):
    (tmp_path / "stems.tsv").write_text("latin\tottoman\tflags\nkitap\tكتاب\tsotf\n", "utf-8")
    with pytest.raises(InputError, match=r"stems.tsv, line 2: unknown flag 'sotf'"):
        load_analyser([tmp_path / "stems.tsv"])
