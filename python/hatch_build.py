"""Puts the logictool binary into the wheel.

The binary is built from the Go module above this folder, for the system that GOOS and GOARCH
name, or else for this one. LOGICTOOL_BINARY names one that is already built.
"""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so one wheel serves Linux with any C library.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_2_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_2_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def platform_tag() -> str:
    target = f"{os.environ.get('GOOS')}/{os.environ.get('GOARCH')}"
    native = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    return PLATFORMS.get(target, native)


def build(module: Path, binary: Path) -> None:
    if not (module / "go.mod").exists():
        raise RuntimeError("the Go source is not beside this folder; install from a whole clone, or from a wheel")
    if shutil.which("go") is None:
        raise RuntimeError("building logictool needs Go (https://go.dev/dl); install it, or install a wheel")
    command = ["go", "build", "-trimpath", "-o", str(binary), "./cmd/logictool"]
    subprocess.run(command, cwd=module, env={"CGO_ENABLED": "0", **os.environ}, check=True)


class BinaryHook(BuildHookInterface):  # type: ignore[misc,type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        tag = platform_tag()
        name = "logictool.exe" if tag.startswith("win") else "logictool"
        self.scratch = tempfile.TemporaryDirectory()
        editable = version == "editable"  # the package is then imported from its source
        folder = Path(self.root, "src/logictool/bin") if editable else Path(self.scratch.name)
        folder.mkdir(exist_ok=True)
        if prebuilt := os.environ.get("LOGICTOOL_BINARY"):
            shutil.copy(prebuilt, folder / name)
        else:
            build(Path(self.root).parent, folder / name)
        if not editable:
            build_data["force_include"][str(folder / name)] = f"logictool/bin/{name}"
        build_data.update(pure_python=False, tag=f"py3-none-{tag}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
