import ast
from pathlib import Path

import voice_balance

ROOT = Path(voice_balance.__file__).parent
EVERYWHERE = {"errors", "folders"}
MAY_IMPORT = {
    "rules": set(),
    "language": {"rules"},
    "table": {"rules", "language"},
    "devices": set(),
    "hearing": {"language", "devices"},
    "speaking": {"devices"},
    "models": {"language"},
    "store": {"rules"},
    "coach": {"rules", "language", "table", "store", "speaking"},
    "display": {"rules", "language", "table", "store", "coach", "speaking", "devices"},
    "kit": {"language", "models"},
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("voice_balance."):
            yield node.module.split(".")[1]


def test_imports_run_one_way():
    strays = {
        (str(path.relative_to(ROOT)), imported)
        for package, allowed in MAY_IMPORT.items()
        for path in (ROOT / package).rglob("*.py")
        for imported in imported_packages(path)
        if imported not in {package, *allowed, *EVERYWHERE}
    }
    assert strays == set()
