"""An invented manual with synonyms planted in it, and pairs that only look like synonyms."""

import random

# The words of a group are used in the very same sentences.
GROUPS = [
    ("config", "configuration"),
    ("filesystem", "file system"),
    ("colour", "color"),
    ("attorney", "lawyer"),
    ("WAL", "write-ahead log"),
    ("zorbfs", "quuxfs"),
    ("maximum", "minimum"),
    ("million", "billion"),
    ("door", "doormat"),
    ("wibbler", "frobnicator"),
    ("ClusterQueue", "cluster queue"),
    ("tilemap", "tile map"),
    ("blorb", "flimflange"),
    ("gizmo", "doodah"),
]
STATEMENTS = [
    "The write-ahead log (WAL) is kept on the disk.",
    "We use point-in-time recovery (PITR) after a crash, and PITR is slow, but PITR works.",
    "A controller area network (CAN) is a bus, and you can use CAN if CAN is there.",
    "Random early detection (RED) is a queue, and RED is on when RED is set.",
    "The light is red, the wire is red, the flag is red, and the box is red too.",
    "Each transaction control block (TCB) has a number, and the TCB is freed with the TCB lock.",
    "The trusted computing base (TCB) is small, and the TCB is checked when the TCB is loaded.",
    "A wibbler (also called a frobnicator) is cheap.",
    "The blorb, or flimflange, is round.",
    "We ran reverse transcription polymerase chain reaction (RT-PCR), since RT-PCR is quick and RT-PCR is cheap.",
    "Money for research and development (R&D) is short, so R&D is slow and R&D is late.",
    "All input/output (I/O) is logged, and I/O waits when I/O is busy.",
    "You may choose between zorbfs and quuxfs.",
    "It is a million or a billion.",
    "Pay a million or billion for it.",
]


def manual(wordnet):
    rng = random.Random(0)
    common = (wordnet.words[word] for word in wordnet.sense_word[wordnet.sense_count > 10].tolist())
    words = sorted({word for word in common if word.isalpha() and len(word) > 4} - {w for g in GROUPS for w in g})
    rng.shuffle(words)
    sentences = []
    for number, group in enumerate(GROUPS):
        company = words[number * 8 :][:8]
        for term in group * 40:
            a, b, c, d = rng.sample(company, 4)
            sentences.append(
                f"The {a} of the {b} has a {term} in the {c} with {d}.".replace("has a", rng.choice(company))
            )
    rng.shuffle(sentences)
    return ["\n\n".join(STATEMENTS + sentences)]
