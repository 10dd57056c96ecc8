"""Where the bank and the templates are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

PROBLEMS = _ROOT / "problems"
TEMPLATES = _ROOT / "templates"
LANGUAGES = sorted(path.stem for path in (TEMPLATES / "messages").glob("*.yaml"))
