import json
import subprocess
import sys


def game_check(*arguments):
    command = [sys.executable, "-m", "surefoot", "game", "check", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_sound_game_exits_0_and_prints_its_verdict(tiny):
    folder = tiny()
    done = game_check(folder, "-o", "json")
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout) == json.loads((folder / "verdict.json").read_text())


def test_a_folder_with_no_game_exits_1(tmp_path):
    done = game_check(tmp_path)
    assert done.returncode == 1
    assert "game.json is not in the folder" in done.stdout


def test_a_folder_that_does_not_exist_exits_2(tmp_path):
    done = game_check(tmp_path / "nowhere")
    assert done.returncode == 2
    assert "is not a folder" in done.stderr
