"""Fit a language's tagger, and write its weights into the language's folder.

Usage: python -m benchmarks.reading.fit LANG [--lines N] [--networks N] [--epochs N]
It needs `pip install jax optax`. Fit again after a change to the marked sentences or to the phrases.
"""

import argparse
from collections import Counter, defaultdict

import jax
import jax.numpy as jnp
import numpy as np
import optax

from benchmarks.reading.material import Writer, read_marked, tokens
from voice_balance.language.reading.network import REACHES, scores
from voice_balance.language.reading.tagging import ASIDE, features
from voice_balance.language.texts import DATA

WIDTH, BATCH, SPELLINGS, LENGTHS = 64, 128, 6, (7, 12, 17, 26)
# A word of one sentence would only be learned by heart.
FEWEST_SIGHTINGS = 12
# So that it can do without the phrases, and without knowing a word.
WITHOUT_CUES, WITHOUT_A_SPELLING, WITHOUT_A_UNIT = 0.3, 0.15, 0.12
# Whether a number, place or name belongs decides the command. Where "could you" belongs is a matter of taste.
FACTS_MATTER = 4


def examples(writer, count):
    grammar = writer.grammar
    for words, typed in writer.lines(count):
        if pairs := tokens(words)[: LENGTHS[-1]]:
            senses, found = grammar.spot([token for token, _ in pairs], typed)
            yield features(senses, found.spans, grammar.repertoire.cues, typed), [word for _, word in pairs]


def in_arrays(found, rows, roles, labels):
    """By length, and for each word: its spellings, its roles, its label and whether it begins a request.

    Any word may have many of the few `roles`, which are the first rows. A label of -1 is no word.
    """
    groups = defaultdict(list)
    for example in found:
        groups[next(length for length in LENGTHS if length >= len(example[1]))].append(example)
    for length, group in groups.items():
        shape = len(group), length
        spelled, has = np.zeros((*shape, SPELLINGS), np.int32), np.zeros((*shape, roles), bool)
        wanted, begins = np.full(shape, -1), np.zeros(shape, np.float32)
        for number, (line, words) in enumerate(group):
            for at, (told, word) in enumerate(zip(line, words, strict=True)):
                held = [rows[each] for each in told if each in rows]
                rare = [row for row in held if row >= roles]
                spelled[number, at, : len(rare)], has[number, at, [row for row in held if row < roles]] = (
                    rare,
                    True,
                )
                wanted[number, at], begins[number, at] = labels.index(word.label), word.begins
        yield spelled, has, wanted, begins, has[..., rows["FACT"]]


def loss(weights, spelled, has, wanted, begins, is_a_fact, is_a_cue, key):
    cues, spellings, units = jax.random.split(key, 3)
    has &= ~(is_a_cue & jax.random.bernoulli(cues, WITHOUT_CUES, (len(has), 1, 1)))
    stays = (spelled > 0) * _dropping(spellings, WITHOUT_A_SPELLING, spelled.shape)
    words = (weights["embeddings"][spelled] * stays[..., None]).sum(axis=2)
    words += has.astype(jnp.float32) @ weights["embeddings"][: len(is_a_cue)]
    words *= _dropping(units, WITHOUT_A_UNIT, words.shape)
    found = scores(jnp, weights, words, (wanted >= 0)[..., None])
    each = optax.softmax_cross_entropy_with_integer_labels(found[..., :-1], jnp.maximum(wanted, 0))
    each *= jnp.where(is_a_fact, FACTS_MATTER, 1)
    each += 2 * (wanted > 0) * optax.sigmoid_binary_cross_entropy(found[..., -1], begins)
    return (each * (wanted >= 0)).sum() / len(wanted)


def _dropping(key, share, shape):
    return jax.random.bernoulli(key, 1 - share, shape) / (1 - share)


def fitted(groups, rows, is_a_cue, labels, epochs, seeds):
    batches = [(group, start) for group in groups for start in range(0, len(group[0]) - BATCH, BATCH)]
    pace = optax.warmup_cosine_decay_schedule(1e-4, 6e-3, 60, epochs * len(batches))
    optimiser = optax.chain(optax.clip_by_global_norm(5), optax.adamw(pace, weight_decay=0.05))

    @jax.jit
    def step(weights, state, number, *batch):
        value, slopes = jax.value_and_grad(loss)(weights, *batch, is_a_cue, jax.random.key(number))
        changes, state = optimiser.update(slopes, state, weights)
        return optax.apply_updates(weights, changes), state, value

    for seed in seeds:
        rng = np.random.default_rng(seed)
        shapes = {
            "embeddings": (rows, WIDTH),
            "output": (WIDTH, labels + 1),
            "output_bias": (1, labels + 1),
        }
        for layer in range(len(REACHES)):
            shapes |= {f"layer_{layer}": (5 * WIDTH, WIDTH), f"bias_{layer}": (1, WIDTH)}
        weights = {name: rng.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()}
        state = optimiser.init(weights)
        for epoch in range(epochs):
            orders, values = {id(group): rng.permutation(len(group[0])) for group in groups}, []
            for group, start in (batches[at] for at in rng.permutation(len(batches))):
                batch = (each[orders[id(group)][start : start + BATCH]] for each in group)
                weights, state, value = step(weights, state, rng.integers(2**31), *batch)
                values.append(float(value))
            print(f"network {seed}, pass {epoch + 1}: loss {np.mean(values):.2f}", flush=True)
        yield weights


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lang")
    parser.add_argument("--lines", type=int, default=60_000)
    parser.add_argument("--networks", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=6)
    options = parser.parse_args()
    found = list(examples(Writer(options.lang, read_marked(options.lang)), options.lines))
    counts = Counter(each for line, _ in found for word in line for each in word)
    roles = sorted(each for each in counts if each[0].isupper())
    known = [*roles, *(each for each in counts if counts[each] >= FEWEST_SIGHTINGS and not each[0].isupper())]
    labels = [ASIDE, *sorted({word.label for _, words in found for word in words} - {ASIDE})]
    groups = list(in_arrays(found, {each: row for row, each in enumerate(known)}, len(roles), labels))
    is_a_cue = jnp.array([each.startswith("CUE ") for each in roles])
    networks = list(
        fitted(groups, len(known), is_a_cue, len(labels), options.epochs, range(options.networks))
    )
    weights = {name: np.stack([each[name] for each in networks]).astype(np.float16) for name in networks[0]}
    # Six bits of each are enough, and pack well.
    embeddings = weights["embeddings"].astype(np.float32)
    scale = np.abs(embeddings).max() / 31
    weights["embeddings"] = np.round(embeddings / scale).astype(np.int8)
    np.savez_compressed(
        DATA / options.lang / "tagger.npz", features=known, labels=labels, scale=scale, **weights
    )


if __name__ == "__main__":
    main()
