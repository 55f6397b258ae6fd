"""Brings the translations into line with the source, and compiles them. Run it after changing any text."""

from tablemgr_setup.environment import Environment
from tablemgr_setup.shell import INSTALLER, run

if __name__ == "__main__":
    environment = Environment()
    environment.prepare()
    run(environment.python, "-m", "tablemgr_setup.catalogues", cwd=INSTALLER)
