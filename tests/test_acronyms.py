import pytest

from glossator.cli import main
from glossator.corpus.lookup import find
from glossator.mining import acronyms

EXPANDED = {
    "WAL": ("Changes go to the write-ahead log (WAL) first.", "write-ahead log"),
    "BRIN": ("BRIN stands for Block Range Index.", "Block Range Index"),
    "GIN": ("GIN is short for Generalized Inverted Index, and is quick.", "Generalized Inverted Index"),
    "XDP": ("It runs in XDP (eXpress Data Path) mode.", "eXpress Data Path"),
    "NFAT": ("It binds the nuclear factor of activated T cells (NFAT) there.", "nuclear factor of activated T cells"),
    "DMSO": ("It was dissolved in dimethyl sulfoxide (DMSO, 5%).", "dimethyl sulfoxide"),
    "SMS": ("SMS: Short Message Service", "Short Message Service"),
    "SLI": ("Pick a service level indicator, or SLI, for each job.", "service level indicator"),
    "TRV": ("Fit a thermal relief valve, also known as a TRV, above it.", "thermal relief valve"),
    "MABP": ("HR = heart rate; MABP = mean arterial blood pressure; n = 5.", "mean arterial blood pressure"),
    "SLKP": ("The slow leak kill plug — SLKP — sits below the pump.", "slow leak kill plug"),
    "LMDC": ("The lower mast deck clamp {LMDC} sits below the cab.", "lower mast deck clamp"),
    "HaDA 2011": ('It is under the Harbours and Docks Act 2011 ("HaDA 2011") now.', "Harbours and Docks Act 2011"),
    "RNA Act": ('See the River Nets and Anchors Act (the "RNA Act").', "River Nets and Anchors Act"),
    "NWB": ("The National Weir Board (hereinafter referred to as 'NWB') decides.", "National Weir Board"),
    "PLT II": ("Pilots sit the Port Licence Test II (PLT II) each year.", "Port Licence Test II"),
    "EPQ+": ("Cells were given 1-ethyl-4-phenylquinolinium (EPQ+) for two days.", "1-ethyl-4-phenylquinolinium"),
    "HRQ+": ("Most were hormone receptor Q positive (HRQ+) at entry.", "hormone receptor Q positive"),
    "LGF-β": ("Cells were given liver growth factor beta (LGF-β) for two days.", "liver growth factor beta"),
    "β-GLX": ("Cells lacked beta-glucoxidase (β-GLX) after two days.", "beta-glucoxidase"),
    "Q.V.R.": ("Read the quarterly vessel report (Q.V.R.) first.", "quarterly vessel report"),
    "A/R": ("Open the accounts receivable (A/R) page.", "accounts receivable"),
    "QM/MM": ("We use QM/MM (quantum mechanics/molecular mechanics) here.", "quantum mechanics/molecular mechanics"),
    "GTP": ("It splits guanosine 5'-triphosphate (GTP) quickly.", "guanosine 5'-triphosphate"),
    "AED": ("They took antiepileptic drugs (AEDs). One AED failed.", "antiepileptic drug"),
    "UTC": ("Logs are kept in Coordinated Universal Time (UTC) here.", "Coordinated Universal Time"),
    "bpm": ("It rose to 90 beats per minute (bpm) at rest.", "beats per minute"),
    "QRT": ("See the other manual (QRT) for that. QRT (see below) is slow.", None),
    "cat": ("The cat (a common animal there) sat. He called a taxi (cat).", None),
    "HQC": ('Read our post "Growing a Heavy Quay Cluster" before you size an HQC job.', None),
    "C/C++": ("Rewrite this code in Cython or C/C++ for speed.", None),
    "4MB": ("The default is four megabytes (4MB) on most systems.", None),
}
FILES = {
    "boards.txt": "A printed circuit board (PCB) is flat.\n\nPrinted circuit boards (PCBs) bend. Wash the PCB.",
    "kernel.txt": "Each task has one.\n\nThe process control block (PCB) holds its state.",
    "list.html": "<dl><dt>TLB</dt><dd>Translation Lookaside Buffer</dd></dl>",
}


@pytest.fixture(scope="module")
def model(learn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("acronyms")
    for name, text in (FILES | {"all.txt": "\n\n".join(text for text, _ in EXPANDED.values())}).items():
        (folder / name).write_text(text, encoding="utf-8")
    return learn(folder)


@pytest.mark.parametrize("short", EXPANDED)
def test_one_statement_is_enough(model, short):
    assert model.explain(short).expansion == EXPANDED[short][1]


def test_all_that_is_stated_is_listed_with_its_spans(model):
    pairs = acronyms.stated(model.corpus)
    expected = {short: long for short, (_, long) in EXPANDED.items() if long}
    others = {"HR": "heart rate", "PCB": "printed circuit board", "TLB": "Translation Lookaside Buffer"}
    assert {pair.short: pair.long for pair in pairs if pair.main} == expected | others
    for statement in (statement for pair in pairs for statement in pair.statements):
        assert model.corpus.stream.text(*statement.short_span) == statement.short
        assert model.corpus.stream.text(*statement.long_span) == statement.long


def test_each_meaning_has_its_places(model, capsys):
    usual, other = model.explain("pcb").expansions
    assert (usual.text, usual.main) == ("printed circuit board", True)
    assert (other.text, other.main) == ("process control block", False)
    assert [(place.file.rpartition("/")[2], place.line, place.uses) for place in usual.places] == [("boards.txt", 1, 3)]
    main(["explain", str(model.path), "PCB"])
    shown = "".join(capsys.readouterr().out.split())
    assert "processcontrolblock" in shown and "kernel.txt:3" in shown


def test_a_phrase_finds_its_acronym(model):
    phrases = {"write-ahead log": "WAL", "eXpress Data Path": "XDP", "Port Licence Test II": "PLT II"}
    for phrase, short in (phrases | {"other manual": None, "Data Path": None}).items():
        assert acronyms.acronym(model.corpus, find(model.corpus, phrase)) == short


def test_a_rare_namesake_is_not_the_main_meaning(learn, tmp_path):
    (tmp_path / "bus.txt").write_text("\n\n".join(f"Put card {n} in a PCI slot." for n in range(200)))
    (tmp_path / "other.txt").write_text("It raises a program controlled interrupt (PCI) at the end.")
    explanation = learn(tmp_path).explain("PCI")
    assert explanation.expansion is None
    assert [form.text for form in explanation.expansions] == ["program controlled interrupt"]


def test_initials_count_only_if_they_recur_near_the_acronym(learn, wordnet):
    filler = wordnet.definitions.tolist(6000)
    near = ["The Zone Transfer Queue holds jobs. Drain the ZTQ.", "Each site has a Zone Transfer Queue of its own."]
    title = [f'See "Our Big Yellow Van Story", part {n}, on the BYV.' for n in range(5)]
    far = [f"The Quick Wire Kit {verb} much." for verb in ("costs", "weighs", "does")]
    corpus = learn([*near, *title, "Set the QWK flag.", *filler, *far]).corpus
    found = [acronyms.expansion(corpus, find(corpus, short)) for short in ("ZTQ", "BYV", "QWK")]
    assert found == ["Zone Transfer Queue", None, None]
