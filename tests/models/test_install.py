import errno
import os
import random
import zipfile

import pytest

from tests.support.model_files import (
    ENGLISH,
    RUSSIAN,
    TINY,
    files_of,
    tiny_files,
    under,
    write_folder,
    write_zip,
)
from voice_balance.language.texts import explain
from voice_balance.models import sources
from voice_balance.models.errors import ModelError
from voice_balance.models.install import install_models

NAMES = [ENGLISH, RUSSIAN, TINY]
MODEL = under(TINY, tiny_files())
AS_BROUGHT = {
    "plain": MODEL,
    "nested": under(f"Загрузки/{TINY}", MODEL),
    "copy": under(f"{TINY} (1)", tiny_files()),
    "from a Mac": MODEL | under("__MACOSX", {f"{TINY}/am/._final.mdl": b"x"}) | {f"{TINY}/.DS_Store": b"x"},
    "from Explorer": MODEL | {f"{TINY}/desktop.ini": b"x", "Прочти.txt": b"x"},
}


def refusal(source, library):
    before = files_of(library)
    with pytest.raises(ModelError) as caught:
        install_models(source, NAMES, library)
    assert files_of(library) == before
    assert explain(caught.value, "ru") != explain(caught.value, "en")
    return caught.value.key


@pytest.mark.parametrize("write", [write_zip, write_folder])
@pytest.mark.parametrize("form", AS_BROUGHT)
def test_a_model_installs_as_people_bring_it(form, write, tmp_path, library):
    assert install_models(write(tmp_path / "модель", AS_BROUGHT[form]), NAMES, library) == [library / TINY]
    assert files_of(library) == MODEL


@pytest.mark.parametrize(
    "rename", [lambda name: f"{TINY}\\" + name.replace("/", "\\"), lambda name: f"./{TINY}/{name}", str]
)
def test_a_zip_installs_as_archivers_write_it(rename, tmp_path, library):
    files = {rename(name): data for name, data in tiny_files().items()}
    install_models(write_zip(tmp_path / f"{TINY}.zip", files), NAMES, library)
    assert files_of(library) == MODEL


def test_the_zip_is_taken_from_beside_a_half_unpacked_folder(tmp_path, library):
    downloads = write_folder(tmp_path / "Загрузки", {f"{TINY}/am/final.mdl": b"half"})
    write_zip(downloads / f"{TINY} (2).zip", MODEL)
    install_models(downloads, NAMES, library)
    assert files_of(library) == MODEL


def test_a_whole_zip_is_taken_from_beside_a_cut_one(tmp_path, library):
    downloads = write_folder(tmp_path / "Загрузки", {f"{TINY}.zip": b"PK", f"{TINY} (1).zip": b"PK"})
    write_zip(downloads / f"{TINY} (2).zip", MODEL)
    install_models(downloads, NAMES, library)
    assert files_of(library) == MODEL


@pytest.mark.parametrize("name", ["model", RUSSIAN])
def test_a_renamed_model_is_known_by_its_contents(name, english, tmp_path, library):
    assert install_models(write_folder(tmp_path / name, english), NAMES, library) == [library / ENGLISH]


@pytest.mark.parametrize("file", ["am/final.mdl", "graph/Gr.fst"])
def test_a_folder_whose_copying_was_cut_short_is_refused(file, english, tmp_path, library):
    source = write_folder(tmp_path / "model", english | {file: english[file][:1000]})
    assert refusal(source, library) == "damaged"


def test_installing_mends_a_damaged_model(english, english_zip, library):
    write_folder(library / ENGLISH, english | {"graph/Gr.fst": b"cut"})
    install_models(english_zip, NAMES, library)
    assert files_of(library) == under(ENGLISH, english)


def test_a_model_survives_being_installed_from_its_own_place(library):
    write_folder(library, MODEL)
    install_models(library, NAMES, library)
    assert files_of(library) == MODEL


@pytest.mark.parametrize(
    ("files", "key"),
    [
        ({"photo.jpg": b"x"}, "no_model"),
        (under("vosk-model-small-de-0.15", tiny_files()), "no_model"),
        (MODEL | {f"{TINY}/conf/mfcc.conf": b""}, "damaged"),
        (MODEL | {f"{TINY}/../../outside": b"x"}, "unsafe"),
        (MODEL | {f"{TINY}/.. /outside": b"x"}, "unsafe"),
        (MODEL | {f"{TINY}\\..\\..\\outside": b"x"}, "unsafe"),
        (MODEL | {"/outside": b"x"}, "unsafe"),
        (MODEL | {f"{TINY}/C:outside": b"x"}, "unsafe"),
        (MODEL | {str(number): b"" for number in range(sources.MAX_FILES)}, "too_many_files"),
    ],
)
def test_a_wrong_zip_changes_nothing(files, key, tmp_path, library):
    write_folder(library, MODEL)
    assert refusal(write_zip(tmp_path / "model.zip", files), library) == key


def test_a_wrong_path_is_named(tmp_path, library):
    assert refusal(tmp_path / "nothing.zip", library) == "no_such_path"


def test_a_zip_that_swells_past_the_limit_is_not_unpacked(tmp_path, library, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BYTES", 100_000)
    source = write_zip(tmp_path / "model.zip", MODEL | {f"{TINY}/x": bytes(200_000)}, zipfile.ZIP_DEFLATED)
    assert source.stat().st_size < 100_000
    assert refusal(source, library) == "too_large"


def test_a_cut_zip_is_refused(tmp_path, library):
    source = write_zip(tmp_path / "model.zip", MODEL)
    whole = source.read_bytes()
    for length in range(0, len(whole), 97):
        source.write_bytes(whole[:length])
        assert refusal(source, library) == "unreadable"


def test_a_zip_with_a_wrong_byte_is_refused_or_unharmed(tmp_path, library):
    source = write_zip(tmp_path / "model.zip", MODEL, zipfile.ZIP_DEFLATED)
    whole, chance, refused = source.read_bytes(), random.Random(1), 0
    for _ in range(300):
        spoilt = bytearray(whole)
        spoilt[chance.randrange(len(whole))] = chance.randrange(256)
        source.write_bytes(spoilt)
        try:
            install_models(source, NAMES, library)
        except ModelError:
            refused += 1
        assert files_of(library) in ({}, MODEL)
    assert 100 < refused < 300


def test_a_full_disk_leaves_the_old_model(tmp_path, library, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_folder(library, MODEL)
    monkeypatch.setattr(os, "fsync", full)
    assert refusal(write_zip(tmp_path / "model.zip", MODEL), library) == "cannot_write"


def test_what_a_killed_installation_left_is_removed(tmp_path, library):
    write_folder(library, {".installing-1/new/am/final.mdl": b"half"})
    os.utime(library / ".installing-1", (0, 0))
    install_models(write_zip(tmp_path / "model.zip", MODEL), NAMES, library)
    assert files_of(library) == MODEL
