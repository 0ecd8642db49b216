"""scikit-build-core's build backend, with Zig's Clang from PyPI where no C++ compiler is found.

pip calls the hooks. The Makefile runs this as a script, which installs Zig if it is needed and
prints the value for CXX. What else a build with Zig needs is in CMakeLists.txt.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

# One series only, because Zig changes between them which linker options it accepts.
ZIG = "ziglang>=0.17.1,<0.18"
# Left alone, Zig compiles for this very processor, and with debugging information. It builds its
# C++ library anew for each set of such options, so CMake's trials of the compiler get them too.
ZIG_OPTIONS = "-mcpu=baseline -s"
COMPILERS = ("c++", "g++", "clang++")
CMAKE_OPTIONS = ("CMAKE_ARGS", "SKBUILD_CMAKE_ARGS", "SKBUILD_CMAKE_DEFINE", "CMAKE_OPTIONS")
BACKEND = "scikit_build_core.build"

Settings = dict[str, str | list[str]] | None


def runs(command: str) -> bool:
    """A Mac without the developer tools has a `c++` too, which only offers to install them."""
    path = shutil.which(command)
    return bool(path and subprocess.run([path, "--version"], capture_output=True).returncode == 0)


def ours_to_choose(settings: Settings) -> bool:
    """Whether the kernel is to be built, and the user has named no compiler."""
    given = {name.removeprefix("skbuild."): value for name, value in (settings or {}).items()}
    # Visual Studio's compiler is not on the PATH: CMake finds it by other means.
    if sys.platform == "win32" or given.get("wheel.cmake") == "false" or os.environ.get("CXX"):
        return False
    options = [given, list(os.environ), *map(os.environ.get, CMAKE_OPTIONS)]
    return not re.search(r"CMAKE_(CXX_COMPILER|TOOLCHAIN_FILE)\b", repr(options))


def installed_compiler() -> str | None:
    return next(filter(runs, COMPILERS), None)


def has_pythons_compiler() -> bool:
    """scikit-build-core takes the compiler that built Python, even if only another is installed."""
    return any(map(runs, (sysconfig.get_config_var("CXX") or "").split()[:1]))


def needs_zig(settings: Settings = None) -> bool:
    return ours_to_choose(settings) and not installed_compiler()


def zig_command() -> str | None:
    spec = find_spec("ziglang")
    if not spec or not spec.origin:
        return None
    return f'"{Path(spec.origin).with_name("zig")}" c++ {ZIG_OPTIONS}'


def requirements(hook: str, settings: Settings) -> list[str]:
    return [*getattr(import_module(BACKEND), hook)(settings), *[ZIG] * needs_zig(settings)]


def build(hook: str, folder: str, settings: Settings, metadata: str | None) -> str:
    if ours_to_choose(settings) and not has_pythons_compiler():
        compiler = installed_compiler() or zig_command()
        if not compiler:
            sys.exit(f"No C++ compiler was found. Install one, or run: pip install '{ZIG}'")
        os.environ["CXX"] = compiler
    return str(getattr(import_module(BACKEND), hook)(folder, settings, metadata))


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    return requirements("get_requires_for_build_wheel", config_settings)


def get_requires_for_build_editable(config_settings: Settings = None) -> list[str]:
    return requirements("get_requires_for_build_editable", config_settings)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build("build_wheel", wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    return build("build_editable", wheel_directory, config_settings, metadata_directory)


def __getattr__(hook: str) -> object:
    """The hooks that compile nothing are scikit-build-core's own."""
    if not hook.startswith(("build_", "get_requires_", "prepare_metadata_")):
        raise AttributeError(hook)
    return getattr(import_module(BACKEND), hook)


if __name__ == "__main__":
    if needs_zig():
        print("No C++ compiler was found: using Zig's, which takes some minutes.", file=sys.stderr)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.run([*pip, ZIG], stdout=sys.stderr).returncode:
            sys.exit("Zig could not be installed. Install a C++20 compiler, and try again.")
        print(zig_command())
    else:
        print(os.environ.get("CXX", ""))
