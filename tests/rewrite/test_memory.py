import pytest

from corpus_forge.rewrite.examples import Example
from corpus_forge.rewrite.memory.glossary import learn_glossary, read_glossary
from corpus_forge.rewrite.memory.translator import build_memory, load_memory, memory_of_corpus
from corpus_forge.rewrite.writing import as_text, learn_forms
from corpus_forge.stats.bleu import bleu
from corpus_forge.text.tokens import tokenize

WHO = [("Muallim", "Öğretmen"), ("Talebe", "Öğrenci"), ("Zabit", "Subay"), ("Çocuk", "Çocuk")]
WHERE = [("mektebe", "okula"), ("şehre", "kente"), ("köye", "köye")]
DID = [("avdet etti", "döndü"), ("gitti", "gitti"), ("baktı", "baktı")]
EXAMPLES = [
    Example(*(" ".join(side) + "." for side in zip(who, where, did, strict=True)), f"{who[0]} page")
    for who in WHO
    for where in WHERE
    for did in DID
    if (who[0], where[0]) != ("Zabit", "mektebe")
]


@pytest.fixture(scope="module")
def memory():
    return build_memory(EXAMPLES)


@pytest.fixture
def folder(memory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    memory.save("bank")
    return tmp_path


def test_matches_are_exact_or_fuzzy_and_name_their_source(memory):
    assert memory.bank.matches("talebe  köye GİTTİ .", 1) == [
        (1, "Talebe köye gitti.", "Öğrenci köye gitti.", "Talebe page")
    ]
    (fuzzy,) = memory.bank.matches("Zabit şehre gitmedi.", 1)
    assert fuzzy.target == "Subay kente gitti."
    assert 0.6 < fuzzy.similarity < 1
    assert memory.bank.matches("Yağmur yağıyor") == []


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("Zabit mektebe avdet etti.", "Subay okula döndü."),
        ("Muallimler şehre gitti.", "Öğretmenler kente gitti."),
        ("Talebelerden", "Öğrencilerden"),
        ("Zabitlerin", "Subayların"),
        ("Zabit 1920'de Xanadu'ya gitti!", "Subay 1920'de Xanadu'ya gitti!"),
        ("", ""),
        ('" * 12 *', '" * 12 *'),
    ],
)
def test_fragments_are_recombined_and_suffixes_follow_the_new_stem(memory, old, modern):
    assert memory.translate([old]) == [modern]


def test_a_whole_example_is_given_as_it_stands():
    memory = build_memory([*EXAMPLES, Example("Çocuk mektebe koştu.", "Okula KOŞTU, o çocuk!")])
    assert memory.translate(["Çocuk mektebe koştu."]) == ["Okula KOŞTU, o çocuk!"]


def test_the_glossary_has_changed_stems_with_counts(memory):
    glosses = {gloss.old: gloss[1:4] for gloss in learn_glossary(memory.bank)}
    assert glosses["muallim"] == ("öğretmen", 9, 9)
    assert "çocuk" not in glosses


@pytest.mark.parametrize("name", ["glossary.tsv", "glossary.xlsx"])
def test_an_exported_glossary_reads_back_changes_nothing_and_is_not_overwritten(cli, memory, folder, name):
    assert cli("memory", "glossary", "--model", "bank", "-o", name).status == 0
    assert read_glossary(name) == {gloss.old: gloss.modern for gloss in learn_glossary(memory.bank)}
    outcome = cli("memory", "translate", "--model", "bank", "--glossary", name, stdin="Zabit mektebe avdet etti.")
    assert outcome.out == "Subay okula döndü.\n"
    assert "may hold your work" in cli("memory", "glossary", "--model", "bank", "-o", name).err


def test_edits_are_obeyed_even_in_a_whole_example(cli, folder):
    printed = cli("memory", "glossary", "--model", "bank").out
    (folder / "mine.tsv").write_text(printed.replace("öğretmen", "hoca") + "bakmak\tgöz atmak\n", "utf-8")
    lines = "Muallim köye baktı.\nMuallimlerden\n"
    outcome = cli("memory", "translate", "--model", "bank", "--glossary", "mine.tsv", stdin=lines)
    assert outcome.out == "Hoca köye göz attı.\nHocalardan\n"


def test_a_corpus_gives_a_bank_of_train_only_that_beats_copying(cli, sample, tmp_path):
    def lines(name):
        return (sample / "parallel" / name).read_text("utf-8").splitlines()

    assert cli("memory", "build", sample, "--model", tmp_path / "bank").status == 0
    memory = load_memory(tmp_path / "bank")
    assert [example.source for example in memory.bank.examples] == lines("train.old")
    old, modern = (lines(f"valid.{side}") + lines(f"test.{side}") for side in ("old", "modern"))
    assert memory.translate(old) == memory_of_corpus(sample).translate(old)
    assert bleu(memory.translate(old), modern) > bleu(old, modern)
    header, row = cli(
        "memory", "match", "--model", tmp_path / "bank", "--count", 1, stdin=lines("train.old")[1]
    ).out.splitlines()
    found = dict(zip(header.split("\t"), row.split("\t"), strict=True))
    assert (found["line"], found["similarity"], found["modern"]) == ("1", "1.0", lines("train.modern")[1])
    assert ", line " in found["source"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("build . --model new", "manifest"),
        ("build . --model gap.tsv", "is not a memory model"),
        ("translate --model bank --glossary gap.tsv", "gap.tsv, line 2"),
        ("translate --model bank -o bank", "both input and output"),
        ("match --model gap.tsv", "not a memory model"),
        ("glossary --model bank -o words.doc", ".tsv or .xlsx"),
    ],
)
def test_bad_input_gets_one_line(cli, folder, arguments, cause):
    (folder / "gap.tsv").write_text("old\tmodern\nmektep\t\n")
    status, out, err = cli("memory", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    "line",
    [
        '"Gelemem!" dedim.',
        'Geldi. "Olmaz." Sonra gitti.',
        "Dün Ankara'ya (saat 5'te) vardı; 3. gün döndü.",
        "İLK BÖLÜM",
    ],
)
def test_tokens_are_written_as_their_source_was(line):
    assert as_text(tokenize(line), line, {}) == line


def test_capitals_are_learned_from_the_corpus():
    forms = learn_forms(["Sonra Kemal Paşa geldi.", "Bir paşa ve bir paşa daha."])
    assert as_text(tokenize("o paşa, kemal paşa idi."), "O idi.", forms) == "O paşa, Kemal Paşa idi."
