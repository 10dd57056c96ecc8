"""The bank, the templates and their languages. They are inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

PROBLEMS = _ROOT / "problems"
TEMPLATES = _ROOT / "templates"
LANGUAGES = sorted(path.stem for path in (TEMPLATES / "messages").glob("*.yaml"))


def in_language(text: dict[str, str], language: str) -> str:
    """A problem's text, in the first language that it has if it lacks this one."""
    return text.get(language) or next(iter(text.values()), "")
