"""Whether a query in one variant's words finds, in Lucene, the documents that use only the other.

    python benchmarks/search.py MODEL...

It needs Java and Lucene 8 (Debian: default-jdk-headless, liblucene8-java).
"""

import os
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import glossator
from glossator.synonyms.evidence import words_in

SEARCH = Path(__file__).parents[1] / "tests" / "data" / "Search.java"
JARS = [jar for part in ("core", "analyzers-common") for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*")]


def measure(model: glossator.Model, folder: Path) -> str:
    stream = model.corpus.stream
    texts = [stream.text(start, end) for start, end in pairwise(stream.document_starts.tolist())]
    spaced = [f" {' '.join(words_in(text))} " for text in texts]
    words = [set(text.split()) for text in spaced]
    rules = model.synonyms(review=False)
    pairs = [(rule.term, rule.synonym) for rule in rules] + [(rule.synonym, rule.term) for rule in rules if rule.mutual]
    wanted = set()
    for query, other in pairs:
        phrase, own = f" {' '.join(words_in(other))} ", set(words_in(query))
        wanted |= {(query, str(n)) for n, text in enumerate(spaced) if phrase in text and not own <= words[n]}

    model.export(folder / "exported.txt", review=False)
    (folder / "ours.txt").write_bytes((folder / "exported.txt").read_bytes().replace(b"#stop ", b""))
    (folder / "none.txt").write_text("zzzz, zzzzz\n")  # Lucene refuses an empty file
    (folder / "documents").write_text("\n".join(f"{n}\t{text}" for n, text in enumerate(texts)), encoding="utf-8")
    (folder / "queries").write_text("\n".join({query for query, _ in wanted}), encoding="utf-8")
    command = ["java", "-cp", os.pathsep.join(map(str, JARS)), SEARCH, "documents", "queries", "none.txt", "ours.txt"]
    output = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True).stdout
    rows = [row for line in output.splitlines() if (row := line.split("\t"))[1] == "StandardAnalyzer"]
    without, within = (
        len(wanted & {(query, hit) for file, _, query, hits in rows if file == name for hit in hits.split("|")})
        for name in ("none.txt", "ours.txt")
    )
    return f"{len(rules)} rules; of {len(wanted)} such documents, {without} are found without them, and {within} with"


if __name__ == "__main__":
    for path in sys.argv[1:]:
        with TemporaryDirectory() as name:
            print(f"{path}: {measure(glossator.load(path, encoder=False), Path(name))}")
