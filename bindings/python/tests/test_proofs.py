import pytest

import noughts


def test_what_is_proven_is_what_is_checked(tmp_path):
    file = tmp_path / "proof"
    report = noughts.prove("empty", file, size="6x5", k=4)
    proof = noughts.check(file)
    assert (proof["value"], proof["width"], proof["height"], proof["k"]) == ("win", 6, 5, 4)
    claims, line = proof.pop("claims"), proof.pop("line")
    assert claims > 0 and len(line) % 2 == 1
    assert proof.items() <= report.items()
    assert report["bytes"] == file.stat().st_size


def test_a_stopped_proof_does_not_hold_until_it_is_finished(tmp_path):
    file = str(tmp_path / "proof")
    assert noughts.prove("empty", save=file, size="9x6", nodes=20_000)["value"] is None
    with pytest.raises(ValueError, match="unfinished"):
        noughts.check(file)
    assert noughts.prove("empty", save=file, size="9x6")["value"] == "draw"
    assert noughts.check(file)["value"] == "draw"


def test_errors_name_their_cause(tmp_path):
    file = tmp_path / "notes"
    with pytest.raises(FileNotFoundError):
        noughts.check(file)
    file.write_text("notes")
    with pytest.raises(ValueError, match="something other than a proof"):
        noughts.prove("empty", file)
    with pytest.raises(ValueError, match="not a proof file"):
        noughts.check(file)
    assert file.read_text() == "notes"

    noughts.prove("empty", tmp_path / "proof")
    with pytest.raises(ValueError, match="memory="):
        noughts.check(tmp_path / "proof", memory=0)
