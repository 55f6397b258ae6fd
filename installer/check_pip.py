"""Checks that pip, given a wheel or a git URL, installs a whole and working tablemgr and nothing else.

The git URL holds the last commit, so commit first.
"""

import tempfile
from pathlib import Path

from tablemgr_setup import sources, system
from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import ROOT, output, run, say
from tablemgr_setup.trial import Trial, expect

# Alembic runs these itself; they cannot be imported alone.
_NOT_IMPORTABLE = ".migrations."


def check(environment: Environment, requirement: str, folder: Path) -> None:
    say(f"pip install {requirement}")
    environment.install("--no-compile", requirement)
    python = (environment.python, "-I", "-c")
    site = Path(output(*python, "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    for stray in ("ui", "resources", "tests", "installer"):
        expect(not (site / stray).exists(), f"a package named {stray} reached site-packages")
    absent = [str(installed) for _file, installed in sources.files() if not (site / installed).exists()]
    expect(not absent, f"not installed: {', '.join(absent)}")
    Trial(environment.program("tablemgr"), folder).check_commands()
    # Without the test and lint extras here, an undeclared dependency shows.
    environment.provide_libraries()
    modules = [module for module in sources.modules() if _NOT_IMPORTABLE not in module]
    run(*python, "import importlib, sys; [*map(importlib.import_module, sys.argv[1:])]", *modules)
    run(environment.python, "-m", "pip", "uninstall", "--quiet", "--yes", "tablemgr")


if __name__ == "__main__":
    expect(system.provide(lambda: system.missing_programs({"git": "git"})), "pip needs git for a git URL")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        environment = Environment(scratch / "environment")
        environment.create()
        run(environment.python, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT)
        check(environment, str(next(scratch.glob("*.whl"))), scratch / "from-wheel")
        check(environment, f"git+{ROOT.as_uri()}", scratch / "from-git")
