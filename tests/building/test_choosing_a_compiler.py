"""The build backend takes Zig only where there is no compiler, and the user has named none."""

import os
import sys
from types import SimpleNamespace

import build_backend
import pytest
from build_backend import ZIG

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows never takes Zig")


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """Leaves an empty PATH, and a scikit-build-core whose wheel is named for its compiler."""
    monkeypatch.setattr(os, "environ", {"PATH": str(tmp_path)})
    monkeypatch.setattr("sysconfig.get_config_var", {"CXX": "g++ -pthread"}.get)
    backend = SimpleNamespace(
        get_requires_for_build_wheel=lambda _: ["cmake"],
        build_wheel=lambda *_: os.environ.get("CXX", "Python's"),
    )
    monkeypatch.setitem(sys.modules, build_backend.BACKEND, backend)
    monkeypatch.setattr(build_backend, "zig_command", lambda: "zig c++")

    def install(name, status=0):
        (tmp_path / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (tmp_path / name).chmod(0o755)

    return install


def outcome(settings=None):
    requirements = build_backend.get_requires_for_build_wheel(settings)
    return requirements, build_backend.build_wheel("dist", settings)


def test_zig_stands_in_for_a_missing_compiler():
    assert outcome() == (["cmake", ZIG], "zig c++")


def test_a_compiler_that_does_not_run_is_none(install):
    install("c++", status=1)
    assert outcome() == (["cmake", ZIG], "zig c++")


@pytest.mark.parametrize(("name", "used"), [("g++", "Python's"), ("clang++", "clang++")])
def test_an_installed_compiler_is_used(install, name, used):
    install(name)
    assert outcome() == (["cmake"], used)


@pytest.mark.parametrize(
    ("variables", "settings"),
    [
        ({"CXX": "icpx"}, None),
        ({"CMAKE_TOOLCHAIN_FILE": "arm.cmake"}, None),
        ({"CMAKE_ARGS": "-DCMAKE_CXX_COMPILER=icpx"}, None),
        ({}, {"cmake.define.CMAKE_CXX_COMPILER": "icpx"}),
        ({}, {"wheel.cmake": "false"}),
    ],
)
def test_the_users_choice_stands(variables, settings):
    os.environ.update(variables)
    assert outcome(settings) == (["cmake"], variables.get("CXX", "Python's"))


def test_a_build_without_isolation_says_what_to_install(monkeypatch):
    monkeypatch.setattr(build_backend, "zig_command", lambda: None)
    with pytest.raises(SystemExit, match="pip install 'ziglang"):
        build_backend.build_wheel("dist")
