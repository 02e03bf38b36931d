"""What a whole model consists of."""

import hashlib
from pathlib import Path
from types import MappingProxyType

ACOUSTIC_MODEL = "am/final.mdl"
REQUIRED_FILES = (
    ACOUSTIC_MODEL,
    "conf/mfcc.conf",
    "conf/model.conf",
    "graph/Gr.fst",
    "graph/HCLr.fst",
    "graph/disambig_tid.int",
    "graph/phones/word_boundary.int",
    "ivector/final.dubm",
    "ivector/final.ie",
    "ivector/final.mat",
    "ivector/global_cmvn.stats",
    "ivector/online_cmvn.conf",
    "ivector/splice.conf",
)

# The model that gives a second opinion in every language. Its files are pinned, so their sizes are known.
SECOND_MODEL = "whisper-base"
WEIGHTS = "model.safetensors"
SECOND_SIZES = MappingProxyType({"tokenizer.json": 2_480_466, WEIGHTS: 290_403_936})

# SHA-256 of the large files, not of the makers' zip, so that a repacked or unpacked copy is checked too.
# A model that is not listed is known by its folder's name and checked only for missing files.
DIGESTS = MappingProxyType(
    {
        "vosk-model-small-en-us-0.15": {
            ACOUSTIC_MODEL: "75370a0137f9daf8f469dedd7daa4513ae7a621f03240c6e512e2b50b656a7b6",
            "graph/Gr.fst": "023c8b7e30704a9e37765c635c252e608a02f361235bf94abdcf2a5225d85b20",
            "graph/HCLr.fst": "5caafba3081e1646545ac6bff0dd7a318e53dcbdc86f237909ce1d2ac1293d34",
            "ivector/final.ie": "3f37faf90c375b9e4740b569398b5829ed9cc07d19be6d441f72c3b71d7efcc6",
        },
        "vosk-model-small-ru-0.22": {
            ACOUSTIC_MODEL: "36d67b53dc90d96ea48097f9e17e7c5937689ad76cb8bed25091317bbaf25919",
            "graph/Gr.fst": "189b4f67c69eb34b9d8b47b12f184665e5445667ca5264579b61c6b9eb2cef1e",
            "graph/HCLr.fst": "0b096f4676f306aa3e60d2244ef1e24c5c699b8794acf3c3946b59bcc9dca831",
            "ivector/final.ie": "94f2558d00fe199ac01409281352eb16707ec075baaf9cc0d7b53011583cfa0e",
        },
        SECOND_MODEL: {
            "tokenizer.json": "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
            WEIGHTS: "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
        },
    }
)


def missing_files(folder: Path, name: str) -> list[str]:
    """The files of the model `name` that are absent or plainly cut short. Quick enough for every start."""
    if name == SECOND_MODEL:
        return [file for file, size in SECOND_SIZES.items() if size_of(folder / file) != size]
    return [file for file in REQUIRED_FILES if not size_of(folder / file)]


def damaged_files(folder: Path, name: str) -> list[str]:
    """The files that are missing, or differ from the makers' model `name`. Reads the whole model."""
    return missing_files(folder, name) or [
        file for file, digest in DIGESTS.get(name, {}).items() if _digest(folder / file) != digest
    ]


def recognise(folder: Path) -> str | None:
    """The name of the listed model in `folder`, whatever the folder is called and even if it is damaged."""
    for file in (*REQUIRED_FILES, *SECOND_SIZES):
        names = {digests[file]: name for name, digests in DIGESTS.items() if file in digests}
        if names and size_of(folder / file) and (name := names.get(_digest(folder / file))):
            return name
    return None


def size_of(file: Path) -> int:
    """0 for anything that is not a file within reach."""
    try:
        return file.stat().st_size if file.is_file() else 0
    except OSError:
        return 0


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
