"""A model's own names in a reader's terms: `P(H = present | T = 1)` becomes `P(diseased | positive)`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from grader.bank.instance import Instance
from grader.bayes.model import Model
from grader.expr.letters import LETTERS
from grader.expr.printer import to_text
from grader.expr.tree import Density, Expectation, Node, Op, Sym, children, op, rewrite, with_children
from grader.render.statement import names
from grader.render.words import messages

_FOR_A_NEW_OBSERVATION = ("y_tilde", "z_tilde", "x_tilde", "w_tilde")


def _as_text(words: str) -> Node:
    return op("text", Sym(words))


@dataclass(frozen=True)
class Naming:
    language: str
    authored: Mapping[str, str] = field(default_factory=dict)  # by variable, or by event as in "H = present"
    letters: Mapping[str, str] = field(default_factory=dict)  # for the variables whose names are words
    density: str = "p"  # the letter for a density

    def shown(self, tree: Node) -> Node:
        return rewrite(tree, self._renamed)

    def label(self, label: str) -> str:
        """The author's words for one value of a variable."""
        return next((words for name, words in self.authored.items() if name.partition(" = ")[2] == label), label)

    def _word(self, head: str) -> str:
        return self.density if head == "p" else str(messages(self.language)["notation"].get(head, head))

    def _renamed(self, node: Node) -> Node | None:
        match node:
            case Op("=", (Sym(), _)) if (event := to_text(node)) in self.authored:
                return _as_text(self.authored[event])
            case Op("!=", (Sym(), _) as sides) if (event := to_text(Op("=", sides))) in self.authored:
                return _as_text(self._word("not").format(event=self.authored[event]))
            case Sym("const"):
                return _as_text(self._word("const"))
            case Sym(name) if name in self.letters:
                return Sym(self.letters[name])
            case Sym(name) if self.label(name) != name:
                return _as_text(self.label(name))
            case Density(head):
                return with_children(replace(node, head=self._word(head)), list(map(self.shown, children(node))))
            case Expectation(summary):
                return with_children(replace(node, summary=self._word(summary)), list(map(self.shown, children(node))))
        return None


def _is_a_word(name: str) -> bool:
    return name.isalpha() and len(name) > 2 and name not in LETTERS


def density_letter(models: Iterable[Model]) -> str:
    """`f(p | k)`, where `p(p | k)` would use one letter for two things."""
    taken = {name for model in models for name in (*model.names, *model.free_symbols)}
    return "f" if "p" in taken and "f" not in taken else "p"


def naming_of(instance: Instance, language: str) -> Naming:
    problem = instance.problem
    models = [problem.model_of(part) for part in problem.parts if part.ask]
    taken = {name for model in models for name in model.names}
    new = (v.name for model in models for v in model.variables if v.name not in model.observed | model.causes)
    words = (name for name in dict.fromkeys(new) if _is_a_word(name) and name not in _parameters(models))
    letters = dict(zip(words, (letter for letter in _FOR_A_NEW_OBSERVATION if letter not in taken), strict=False))
    return Naming(language, names(instance, language), letters, density_letter(models))


def _parameters(models: Iterable[Model]) -> set[str]:
    return {variable.name for model in models for variable in model.parameters}
