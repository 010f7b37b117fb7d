import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
SHIPPED = ("corpus_forge", "lexicons", "suffix_tables", "pipelines", "validation")


def test_the_wheel_has_every_file_and_builds_the_sample_outside_the_checkout(tmp_path):
    source = tmp_path / "source"
    for name in SHIPPED:
        shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    files = {file.relative_to(source).as_posix() for name in SHIPPED for file in (source / name).rglob("*.*")}
    script = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", script], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").iterdir())) as wheel:
        assert {f"corpus_forge/{name.removeprefix('corpus_forge/')}" for name in files} <= set(wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    # Without `site`, the editable install of the checkout is out of reach, and only the libraries are borrowed.
    paths = [str(tmp_path / "installed"), sysconfig.get_path("purelib")]
    script = f"import sys; sys.path += {paths!r}; from corpus_forge.cli.main import main; main()"
    command = [sys.executable, "-I", "-S", "-c", script, "build", "--recipe", "sample", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "out" / "parallel" / "train.ottoman").stat().st_size > 1000


def test_help_imports_no_heavy_library():
    script = "import sys; from corpus_forge.cli.main import run; run(['--help']); print(*sys.modules, file=sys.stderr)"
    shown = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True)
    assert "build" in shown.stdout
    assert not {"polars", "numpy", "pydantic", "cv2", "great_expectations"} & set(shown.stderr.split())
