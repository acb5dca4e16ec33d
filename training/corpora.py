"""Lay out the corpus of each field in training/jargon as DIR/FIELD.

Needs Debian 12's apt-get and dpkg. A field that is already there is left alone.
"""

import argparse
import lzma
import shutil
import string
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

# Field: (Debian package, folder under usr/share, files to keep)
MANUALS = {
    "python": ("python3.11-doc", "doc/python3.11/html/_sources", "**/*.txt"),
    "git": ("git-doc", "doc/git-doc", "**/*.html"),
    "apache": ("apache2-doc", "doc/apache2-doc/manual/en", "**/*.html"),
    "llvm": ("llvm-14-doc", "doc/llvm-14-doc/html/_sources", "*.txt"),
    "ffmpeg": ("ffmpeg-doc", "doc/ffmpeg/manual", "ffmpeg-all.html"),
    "gimp": ("gimp-help-en", "gimp/2.0/help/en", "*.html"),
    "sklearn": ("python-sklearn-doc", "doc/python-sklearn-doc/html/_sources", "**/*.txt"),
    "gromacs": ("gromacs-data", "doc/gromacs/html/_sources", "**/*.txt"),
    "grass": ("grass-doc", "doc/grass-doc/html", "*.html"),
}

# Field: the words that mark its Wikipedia articles
TOPICS = {
    "medicine": "patients disease symptoms clinical drug therapy syndrome diagnosis dose surgery",
    "chemistry": "chemical reaction compound acid molecule molecules atoms synthesis solvent ion",
    "physics": "theorem equation quantum algebra particle equations vector physics finite matrix",
    "geology": "geological rocks volcanic basin sediment mineral fault volcano deposits glacier",
    "finance": "tax financial investment debt credit securities investors loan banking plaintiff",
    "military": "aircraft missile radar squadron battalion guns artillery armour torpedo infantry",
    "sport": "innings touchdown quarterback wickets scored playoffs goals coach wrestling laps",
    "wildlife": "species genus larvae leaves flowers habitat subspecies dorsal wingspan females",
}
FIELDS = (*MANUALS, *TOPICS, "linux", "postgres")
TOPIC_WORDS = 1_500_000
SHORTEST_ARTICLE = 200  # words: stubs are dense in keywords but hold little prose
FEWEST_KEYWORDS = 3  # one word repeated is more often a name or another sense


def unpack_manual(package: str, folder: str, pattern: str, out: Path) -> None:
    """Copy a Debian package's matching files into `out`."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
        subprocess.run(["dpkg", "-x", next(Path(scratch).glob("*.deb")), scratch], check=True)
        root = Path(scratch, "usr/share", folder)
        for file in root.glob(pattern):
            if not file.is_symlink():
                target = out / file.relative_to(root)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)


def articles(shared: Path) -> Iterator[bytes]:
    for file in sorted(shared.glob("corpus/wikipedia-*.txt.xz")):
        yield from lzma.decompress(file.read_bytes()).split(b"\n\n")


def cut_topics(shared: Path, fields: list[str], out: Path) -> None:
    """Give each field the articles that are densest in its keywords, up to TOPIC_WORDS."""
    keywords = {field: set(TOPICS[field].encode().split()) for field in fields}
    found: dict[str, list[tuple[float, int, bytes]]] = {field: [] for field in fields}
    for article in articles(shared):
        words = article.translate(None, string.punctuation.encode()).split()
        if len(words) < SHORTEST_ARTICLE:
            continue
        distinct = set(words)
        for field in fields:
            present = keywords[field] & distinct
            if len(present) >= FEWEST_KEYWORDS:
                density = sum(map(words.count, present)) / len(words)
                found[field].append((density, len(words), article))
    for field in fields:
        chosen, total = [], 0
        for _, length, article in sorted(found[field], reverse=True):
            if total >= TOPIC_WORDS:
                break
            chosen.append(article)
            total += length
        if not chosen:
            raise SystemExit(f"No {field} articles in {shared}/corpus: check --shared.")
        (out / field).mkdir(parents=True)
        (out / field / "wikipedia.txt").write_bytes(b"\n\n".join(chosen) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--shared", type=Path, required=True, help="folder with corpus/wikipedia-*.txt.xz")
    args = parser.parse_args()
    if topics := [field for field in TOPICS if not (args.dir / field).exists()]:
        cut_topics(args.shared, topics, args.dir)
    for field, source in MANUALS.items():
        if not (args.dir / field).exists():
            unpack_manual(*source, args.dir / field)


if __name__ == "__main__":
    main()
