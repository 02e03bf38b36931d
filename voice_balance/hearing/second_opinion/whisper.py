"""Whisper's network, run on a second or two of sound instead of the thirty that it was made for.

Thirty would cost fifteen times as much, yet with no silence after the speech it stops telling talk from a
command. So the silence is worked out once, thinned, and only looked at.
"""

from pathlib import Path

import numpy as np
import numpy.typing as npt

from voice_balance.audio.resampling import RATE, Samples
from voice_balance.hearing.second_opinion.weights import TOKENS, Floats, Weights

LAYERS, HEADS, BANDS = 6, 8, 80
WINDOW, HOP = 400, 160
POSITIONS, THINNING = 1500, 10
# In Whisper's own units. The sound is brought to one loudness, so that its silence has one value.
LOUDEST, SILENCE = 1.1, -0.9

Memory = tuple[Floats, Floats]
"""The keys and values of one attention."""


class Whisper:
    """Safe from any thread."""

    def __init__(self, path: Path) -> None:
        self._weights, self._bands = Weights(path), _mel_bands()
        self._silence: dict[str, Memory] = {}
        self._silent_at = np.arange(THINNING // 2, POSITIONS, THINNING)
        silence = self._convolved(np.full((8, BANDS), SILENCE, np.float32))[2]
        self._silence = self._encode(
            silence + self._weights["encoder.embed_positions.weight"][self._silent_at]
        )

    def next_tokens(
        self, samples: Samples, tokens: list[int], sees: npt.NDArray[np.bool_], first: int
    ) -> Floats:
        """The logits after each token from the `first` on. They form a tree: each `sees` its ancestors."""
        weights, sound = self._weights, self._convolved(self._spectrum(samples))
        heard = self._encode(sound + weights["encoder.embed_positions.weight"][: len(sound)])
        rows = weights.embedded(tokens) + weights["decoder.embed_positions.weight"][sees.sum(axis=1) - 1]
        hidden = np.where(sees, 0, -np.inf).astype(np.float32)
        for layer in (f"decoder.layers.{number}" for number in range(LAYERS)):
            own, other = f"{layer}.self_attn", f"{layer}.encoder_attn"
            normed = weights.normed(f"{own}_layer_norm", rows)
            rows = rows + self._attend(own, normed, self._memory(own, normed), hidden)
            normed = weights.normed(f"{other}_layer_norm", rows)
            rows = rows + self._attend(other, normed, *self._with_silence(other, heard[other]))
            rows = rows + self._feed_forward(layer, rows)
        return weights.linear(TOKENS, weights.normed("decoder.layer_norm", rows[first:]))

    def _spectrum(self, samples: Samples) -> Floats:
        padded = np.pad(samples, (WINDOW // 2, WINDOW // 2 + RATE // 10))
        frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP] * np.hanning(WINDOW + 1)[:-1]
        levels = np.log10(np.abs(np.fft.rfft(frames)) ** 2 @ self._bands + 1e-20) / 4
        result: Floats = np.maximum(levels - levels.max() + LOUDEST, SILENCE).astype(np.float32)
        return result

    def _convolved(self, rows: Floats) -> Floats:
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            padded = np.vstack([np.zeros_like(rows[:1]), rows, rows[-1:]])
            threes = np.lib.stride_tricks.sliding_window_view(padded, 3, axis=0)[::stride]
            rows = _gelu(self._weights.linear(name, threes.reshape(len(threes), -1)))
        return rows

    def _encode(self, rows: Floats) -> dict[str, Memory]:
        """What each attention, in the encoder and the decoder, finds in these frames."""
        memories = {}
        for layer in (f"encoder.layers.{number}" for number in range(LAYERS)):
            name = f"{layer}.self_attn"
            normed = self._weights.normed(f"{name}_layer_norm", rows)
            memories[name] = self._memory(name, normed)
            rows = rows + self._attend(name, normed, *self._with_silence(name, memories[name]))
            rows = rows + self._feed_forward(layer, rows)
        rows = self._weights.normed("encoder.layer_norm", rows)
        names = (f"decoder.layers.{number}.encoder_attn" for number in range(LAYERS))
        return memories | {name: self._memory(name, rows) for name in names}

    def _memory(self, name: str, rows: Floats) -> Memory:
        keys, values = (_by_head(self._weights.linear(f"{name}.{part}_proj", rows)) for part in "kv")
        return keys, values

    def _with_silence(self, name: str, memory: Memory) -> tuple[Memory, Floats]:
        """And what to add to the scores, since each frame of silence stands for several."""
        count = memory[0].shape[1]
        if not self._silence:
            return memory, np.zeros(count, np.float32)
        start = int(np.searchsorted(self._silent_at, count))
        keys, values = (
            np.hstack([own, rest[:, start:]]) for own, rest in zip(memory, self._silence[name], strict=True)
        )
        return (keys, values), (np.arange(keys.shape[1]) >= count) * np.float32(np.log(THINNING))

    def _attend(self, name: str, rows: Floats, memory: Memory, bias: Floats) -> Floats:
        (keys, values), queries = memory, _by_head(self._weights.linear(f"{name}.q_proj", rows))
        scores = queries @ keys.transpose(0, 2, 1) * queries.shape[2] ** -0.5 + bias
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = shares @ values / shares.sum(axis=2, keepdims=True)
        return self._weights.linear(f"{name}.out_proj", mixed.transpose(1, 0, 2).reshape(len(rows), -1))

    def _feed_forward(self, layer: str, rows: Floats) -> Floats:
        wide = self._weights.linear(f"{layer}.fc1", self._weights.normed(f"{layer}.final_layer_norm", rows))
        return self._weights.linear(f"{layer}.fc2", _gelu(wide))


def _by_head(rows: Floats) -> Floats:
    return rows.reshape(len(rows), HEADS, -1).transpose(1, 0, 2)


def _gelu(rows: Floats) -> Floats:
    result: Floats = 0.5 * rows * (1 + np.tanh(rows * (0.79788 + 0.035677 * rows * rows)))
    return result


def _mel_bands() -> Floats:
    """Slaney's: evenly spaced up to 1 kHz, and in equal ratios above."""
    mels = np.linspace(0, 15 + 27 * np.log(RATE / 2000) / np.log(6.4), BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    hertz, threes = np.fft.rfftfreq(WINDOW, 1 / RATE), np.lib.stride_tricks.sliding_window_view(edges, 3)
    return np.array(
        [np.interp(hertz, three, [0, 2 / (three[2] - three[0]), 0]) for three in threes], np.float32
    ).T
