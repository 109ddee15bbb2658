"""Checks that includes run one way, and that the public headers stand alone.

Usage: check_includes.py [ROOT]
"""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder of src/ includes only itself and those before it.
TRUSTED = "support number algebra logic model language claims".split()
LAYERS = [*(f"trusted/{name}" for name in TRUSTED),
          *"numerics formats run certificate construct search analysis report api cli".split()]
INCLUDE = re.compile(r'\s*#\s*(?:include|define\s+HWY_TARGET_INCLUDE)\s*([<"])(.+?)[>"]')


def layer_of(path: str) -> str:
    """The layer of a path from src/."""
    parts = path.split("/")
    return "/".join(parts[:2 if parts[0] == "trusted" else 1])


def objection(file: Path, header: str, quoted: bool) -> str | None:
    """Why `file`, a path from the root, may not include `header`."""
    folder = layer_of(header)
    if file.parts[0] == "include":
        is_standard = not quoted and re.fullmatch(r"\w+", header)
        return None if is_standard or folder == "boltzcheck" else "a public header must stand alone"
    own = layer_of(file.relative_to("src").as_posix())
    if ".." in header or (quoted and folder not in [*LAYERS, "boltzcheck"]):
        return "name a header by its path from src/"
    layer = "api" if folder == "boltzcheck" else folder
    if layer in LAYERS and LAYERS.index(layer) > LAYERS.index(own):
        return f"{own}/ may not include {layer}/, which comes after it"
    return None


def faults(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("src/**/*.[ch]pp"), *root.glob("include/**/*.hpp")]):
        file = path.relative_to(root)
        if file.parts[0] == "src" and layer_of(file.relative_to("src").as_posix()) not in LAYERS:
            yield f"{file}: it is in none of the layers"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if (found := INCLUDE.match(line)) and (why := objection(file, found[2], found[1] == '"')):
                yield f"{file}:{number}: {found[2]}: {why}"


if __name__ == "__main__":
    project = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]
    sys.exit("\n".join(faults(project)) or 0)
