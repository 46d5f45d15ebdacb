"""Checks the structure of src/: includes point down, and no class has its methods in two .cpp files."""

import re
import sys
from pathlib import Path

# From the ground up. A folder may include itself and the folders of lower floors.
FLOORS = [
    ["base"],
    ["input", "picture", "venue"],
    ["gl", "params", "tempo"],
    ["audio", "control", "isf", "show"],
    ["devices", "display", "formats", "media", "render"],
    ["session"],
    ["export", "panel", "remote"],
    ["live", "offline"],
    ["cli"],
]
FLOOR_OF = {folder: floor for floor, folders in enumerate(FLOORS) for folder in folders}

INCLUDE = re.compile(r'#include "(\w+)/')
METHOD_DEFINITION = re.compile(r"^(?:\w[^(=\n]* )?(\w+)::~?\w+\(", re.MULTILINE)


def include_problems(source: Path, file: Path) -> list[str]:
    folder = file.relative_to(source).parts[0]
    if folder not in FLOOR_OF:
        return [f"{file}: the folder '{folder}' is on no floor"]
    problems = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        found = INCLUDE.match(line)
        if found and found[1] != folder and FLOOR_OF.get(found[1], len(FLOORS)) >= FLOOR_OF[folder]:
            problems.append(f"{file}:{number}: '{folder}' may not include '{found[1]}', which is not below it")
    return problems


def spread_classes(source: Path) -> list[str]:
    files_of_class: dict[str, set[str]] = {}
    for file in source.rglob("*.cpp"):
        for name in METHOD_DEFINITION.findall(file.read_text()):
            files_of_class.setdefault(name, set()).add(str(file))
    return [f"{name} is spread over {' and '.join(sorted(files))}"
            for name, files in files_of_class.items() if len(files) > 1]


def main() -> int:
    source = Path(sys.argv[1] if len(sys.argv) > 1 else "src")
    problems = [problem for file in sorted(source.rglob("*.?pp")) for problem in include_problems(source, file)]
    problems += spread_classes(source)
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
