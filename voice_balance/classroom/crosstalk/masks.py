"""Whose each bit of a table's sound is, judged from how loud that bit is here and elsewhere."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from voice_balance.classroom.crosstalk.spectra import Powers, in_bands

# Narrow enough to fall between another voice's harmonics, and wide enough to even out a room's echoes.
_BAND_BINS = 4
# Ratios of power. Our own voice stands this far above a leak, the noise, and any other microphone.
_ABOVE_LEAK, _ABOVE_NOISE, _ABOVE_RIVAL = 12, 6, 5
# What stands less above the leak and the noise says nothing of where a voice is.
_SURELY_NO_LEAK = 4
# So much of a step, or of an utterance, must stand out for it to be ours.
_SHARE_OF_STEP, _SHARE_OF_UTTERANCE = 0.05, 0.12
# How many times over a leak is taken out. Too much harms our words; too little leaves a ghost of theirs.
_WHILE_WE_SPEAK, _WHILE_WE_ARE_SILENT = 1.8, 30
_LEAST_KEPT = 0.35


@dataclass(frozen=True)
class Elsewhere:
    """`leak` is what should come here from elsewhere. `rival` is the most that any other microphone hears."""

    leak: Powers
    rival: Powers
    noise: Powers

    def is_spoken_over(self, heard: Powers) -> npt.NDArray[np.bool_]:
        """For each step, whether somebody speaks at our table."""
        share = _share_above(heard, _ABOVE_LEAK * self.leak + _ABOVE_NOISE * self.noise, of=heard, axis=1)
        return share > _SHARE_OF_STEP

    def kept(self, heard: Powers, do_we_speak: npt.NDArray[np.bool_]) -> Powers:
        """A Wiener filter: the share of each bin's amplitude that is ours, or the room's noise."""
        leak = _WHILE_WE_SPEAK * self.leak
        ours = np.maximum(heard - leak, self.noise)
        return np.where(
            do_we_speak[:, np.newaxis],
            np.maximum(ours / (ours + leak), _LEAST_KEPT),
            self.noise / (self.noise + _WHILE_WE_ARE_SILENT * self.leak),
        )

    def is_outdone_by(self, heard: Powers) -> bool:
        """Two tables that speak at once each lead in some bands. A voice midway leads in none."""
        rest = np.maximum(heard - _SURELY_NO_LEAK * (self.leak + self.noise), 0)
        share = _share_above(heard, _ABOVE_RIVAL * (self.rival + self.noise), of=rest, axis=None)
        return bool(share > _SHARE_OF_UTTERANCE)


def _share_above(heard: Powers, least: Powers, of: Powers, axis: int | None) -> Powers:
    # By amplitude, or the loudest vowel would be all that counts.
    weights = np.sqrt(in_bands(of, _BAND_BINS))
    is_above = in_bands(heard - least, _BAND_BINS) > 0
    return np.asarray((weights * is_above).sum(axis) / (weights.sum(axis) + 1e-9))
