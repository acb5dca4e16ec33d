"""What sort of synset a candidate is, how common it is in the corpus, and how like the term it is spelt."""

import numpy as np

from glossator.explaining.evidence import CORPUS, Gathered
from glossator.explaining.names import shared_letters
from glossator.explaining.synsets import synset_columns
from glossator.ranking import Columns


@CORPUS.group
def synset(gathered: Gathered) -> Columns:
    batch, pool, wordnet = gathered.batch, gathered.pool, gathered.pool.wordnet
    yield from synset_columns(pool)
    at, senses = pool.senses
    counts = batch.inventory.word_counts[wordnet.sense_word[senses]] * wordnet.sense_prior[senses]
    frequency = np.log1p(pool.sum_at(at, counts))
    yield "frequency", frequency
    yield "commoner", frequency - np.log1p([subject.uses for subject in batch.subjects])[pool.owners]


@CORPUS.group
def letters(gathered: Gathered) -> Columns:
    pool, wordnet, texts = gathered.pool, gathered.pool.wordnet, gathered.batch.texts
    at, senses = pool.senses
    owners, words = pool.owners[at], wordnet.sense_word[senses]
    same_end = pool.max_at(at, shared_letters(wordnet, texts, owners, words, last=True))
    yield "same_start", pool.max_at(at, shared_letters(wordnet, texts, owners, words, last=False))
    yield "same_end", same_end
    yield "same_end.below", pool.best_child(same_end)
