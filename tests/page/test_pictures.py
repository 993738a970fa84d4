import runpy
import shutil
import subprocess
import sys

from support import ROOT, require


def test_the_readmes_get_the_demos_real_output_and_a_small_picture(tmp_path):
    require(shutil.which("chromium"), "chromium")
    (tmp_path / "README.ko.md").write_text("앞\n<!-- demo -->\nstale\n<!-- /demo -->\n뒤\n", encoding="utf-8")
    (tmp_path / "README.md").write_text("No markers\n")
    runpy.run_path(str(ROOT / "scripts" / "pictures.py"))["main"](tmp_path)

    command = [sys.executable, "-m", "fourfold", "demo", "--lang", "ko"]
    printed = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
    written = (tmp_path / "README.ko.md").read_text(encoding="utf-8")
    assert written == f"앞\n<!-- demo -->\n```text\n{printed}```\n<!-- /demo -->\n뒤\n"
    assert (tmp_path / "README.md").read_text() == "No markers\n"
    for name in ("report.png", "report.ko.png"):
        assert 20_000 < (tmp_path / "docs" / "images" / name).stat().st_size < 200_000
