import os
import shutil
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tablemgr_setup import environment, system
from tablemgr_setup.shell import INSTALLER, ROOT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="apt is Linux's")


class Computer:
    """A path that holds only the programs that a test gives it."""

    def __init__(self, folder):
        self.folder = folder
        self.log = folder / "log"
        (folder / "env").symlink_to(shutil.which("env"))

    def add(self, name, script):
        (self.folder / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{self.log}"\n{script}\n')
        (self.folder / name).chmod(0o755)

    def add_apt(self):
        self.add("apt-get", f'case "$*" in *install*) /bin/ln -s env "{self.folder}/Xvfb";; esac')

    def provide_xvfb(self):
        return system.provide(lambda: system.missing_programs({"Xvfb": "xvfb"}))


@pytest.fixture
def computer(tmp_path, monkeypatch):
    made = Computer(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return made


@linux_only
def test_root_installs_what_is_missing_once(computer, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    computer.add_apt()
    assert computer.provide_xvfb()
    assert computer.provide_xvfb()
    assert [line.split()[-1] for line in computer.log.read_text().splitlines()] == ["update", "xvfb"]


@linux_only
def test_a_missing_voice_is_named_and_does_not_fail_set_up(computer, capfd, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "missing_libraries", lambda _python: {})
    assert environment.Environment(tmp_path / "venv").provide_libraries()
    assert "sudo apt-get install espeak-ng" in capfd.readouterr().err


@linux_only
def test_a_user_installs_through_sudo(computer):
    computer.add_apt()
    computer.add("sudo", '[ "$1" = --non-interactive ] && shift; exec "$@"')
    assert computer.provide_xvfb()
    assert computer.log.read_text().startswith("sudo ")


@linux_only
@pytest.mark.parametrize("programs", [(), ("apt-get",), ("apt-get", "sudo")])
def test_what_cannot_be_installed_is_named(computer, capfd, programs):
    for program in programs:
        computer.add(program, "exit 1")
    assert not computer.provide_xvfb()
    printed = capfd.readouterr()
    assert printed.err.endswith("lacks: Xvfb.\nOn Debian or Ubuntu, run: sudo apt-get install xvfb\n")
    assert printed.out == ""


def test_a_python_without_ensurepip_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    assert system.missing_venv() == {"Python's ensurepip module": f"python3.{sys.version_info.minor}-venv"}


class Recording(environment.Environment):
    has_libraries = True

    def steps(self, *extras):
        self.taken = []
        self.prepare(*extras)
        return self.taken

    def create(self):
        self.taken.append("create")
        shutil.rmtree(self.folder, ignore_errors=True)
        self.programs.mkdir(parents=True)
        self.python.touch()

    def install(self, *requirements):
        self.taken.append("install")

    def provide_libraries(self):
        self.taken.append("libraries")
        return self.has_libraries


def test_set_up_repeats_only_what_has_changed(tmp_path, monkeypatch):
    lock = tmp_path / "lock.txt"
    lock.write_text("click==8.2.0")
    monkeypatch.setattr(environment, "LOCK", lock)
    venv = Recording(tmp_path / "venv")
    assert venv.steps() == ["create", "install", "libraries"]
    assert venv.steps() == []
    assert venv.steps("test") == ["install"]
    assert venv.steps() == venv.steps("test") == []
    lock.write_text("click==8.2.1")
    assert venv.steps() == ["install", "libraries"]
    assert venv.steps("test") == ["install"]
    assert Recording(venv.folder.rename(tmp_path / "moved")).steps() == ["create", "install", "libraries"]


def test_missing_libraries_are_tried_again(tmp_path):
    venv = Recording(tmp_path / "venv")
    venv.has_libraries = False
    venv.steps()
    assert venv.steps() == ["libraries"]


def test_the_lock_pins_every_dependency_and_names_no_registry():
    text = environment.LOCK.read_text()
    assert "://" not in text
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for need in map(Requirement, group):
            named = [pin for pin in pins if pin.name == canonicalize_name(need.name)]
            versions = [str(pin.specifier).removeprefix("==") for pin in named]
            assert versions, f"{need} is not locked: run installer/lock.py"
            assert all(version in need.specifier for version in versions)


def test_no_script_hides_a_standard_module():
    assert not {script.stem for script in INSTALLER.glob("*.py")} & {*sys.stdlib_module_names, "test"}
