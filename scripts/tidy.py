"""Runs clang-tidy on every C++ file of a build folder that is configured with one unity file a target."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", f"--header-filter=^{ROOT}/(src|tests)/",
        "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-fno-caret-diagnostics"]

# Most of clang-tidy's time goes into headers, so the folders of a group are read as one file. Private names of two
# folders can clash there. If a group fails, its folders are checked one by one, and only that result counts.
GROUPS = [
    ["show", "render", "formats", "session", "offline", "live", "cli", "panel"],
    ["base", "input", "picture", "venue", "params", "tempo", "gl", "audio", "control", "isf", "export"],
    ["display", "devices", "media"],
]


def tidy(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*TIDY, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def flags_of(commands: list[str]) -> list[str]:
    """Every flag of those commands, without the compiler and the closing `-o OBJECT -c SOURCE`."""
    return [flag for command in commands for flag in shlex.split(command)[1:-4]]


def passes_as_one(build: Path, commands: dict[str, str]) -> bool:
    joined = build / f"with-{folder_of(next(iter(commands)))}.cxx"
    joined.write_text("".join(f'#include "{file}"\n' for file in commands))
    result = tidy(str(joined), "--", *flags_of(list(commands.values())))
    if result.returncode != 0:
        reason = next((line for line in result.stdout.splitlines() if "error: " in line), "no message")
        print(f"{joined.name} fails, so its folders are checked one by one, which is slower: {reason}", flush=True)
    return result.returncode == 0


def passes(build: Path, commands: dict[str, str]) -> bool:
    if len(commands) > 1 and passes_as_one(build, commands):
        return True
    results = [tidy("-p", str(build), file) for file in commands]
    print("".join(result.stdout for result in results), end="", flush=True)
    return all(result.returncode == 0 for result in results)


def folder_of(file: str) -> str:
    """Empty unless the file is the unity file of a folder in src/."""
    found = re.search(r"/pvj_(\w+)\.dir/Unity/", file)
    return found[1] if found else ""


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = {entry["file"]: entry["command"] for entry in entries if entry["file"].endswith((".cpp", ".cxx"))}
    jobs = [{file: commands.pop(file) for file in list(commands) if folder_of(file) in group} for group in GROUPS]
    # The tests' file is long, so it starts before the other single ones.
    jobs += [{file: commands[file]} for file in sorted(commands, key=lambda file: "/portalvj-tests.dir/" not in file)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(lambda job: passes(build, job), jobs))) else 1


if __name__ == "__main__":
    sys.exit(main())
