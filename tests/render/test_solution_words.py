"""Every solution in the bank, in every story, is in its reader's language and says what its symbols are."""

import re
from dataclasses import replace
from functools import cache

import pytest

from grader.bank import dealing, library
from grader.bank.instance import Instance
from grader.bayes.families import FAMILIES
from grader.expr.latex import to_latex
from grader.expr.tree import Sym, children, is_op
from grader.render.naming import naming_of
from grader.render.solution import worded
from grader.render.statement import statement
from grader.render.words import messages

BANK = [path.stem for path in library.bank_paths()]
FUNCTIONS = {"Var", "Cov", "SD", "BF", "MLE", "MAP", "det"}
MATHS = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
UPRIGHT = re.compile(r"\\(?:math(?:rm|it)|text|operatorname)\{([^{}]*)\}")


@cache
def solved(name):
    """One set of numbers in each story. The steps do not depend on the story, so they are derived once."""
    problem = library.load(name)
    variant = dealing.dressed(problem, next(dealing.settings(problem, "words")), "words")
    stories = [Instance(problem, replace(variant, story=story)) for story in range(len(problem.stories) or 1)]
    return stories, stories[0].steps()


def lines_by_part(instance, steps, language):
    naming = naming_of(instance, language)
    return [worded(steps.get(place, []), naming) for place in range(len(instance.problem.parts))]


def english_in(text):
    upright = " ".join(word for formula in MATHS.findall(text) for word in UPRIGHT.findall(formula))
    return set(re.findall(r"[A-Za-z]{2,}", f"{MATHS.sub(' ', text)} {upright}"))


def symbols_in(text):
    r"""Those in formulas, as in `\lambda_1`, and capitals that stand alone, such as a table's labels."""
    formulas = re.sub(r"\\tilde ?\{?(\w)\}?", r"\\tilde\1", UPRIGHT.sub(" ", " ".join(MATHS.findall(text))))
    symbols = re.findall(r"\\tilde\w|(?:\\[A-Za-z]+|[A-Za-z])(?:_\d)?", re.sub(r"_\{(\d)[^{}]*\}", r"_\1", formulas))
    return {*symbols, *re.findall(r"(?<![A-Za-z])[A-Z](?![A-Za-z])", MATHS.sub(" ", text))}


def letters_in(tree):
    """An author's words for an event are not symbols."""
    if isinstance(tree, Sym):
        return symbols_in(f"${to_latex(tree)}$") or {tree.name}
    return set() if is_op(tree, "text") else set().union(*map(letters_in, children(tree)))


def own_symbols(instance, language):
    """The model's variables and labels, as a solution would show them. A rule's letters come with the rule."""
    problem, naming = instance.problem, naming_of(instance, language)
    variables = [variable for part in problem.parts if part.ask for variable in problem.model_of(part).variables]
    trees = [tree for variable in variables for tree in (Sym(variable.name), *variable.labels)]
    return set().union(*(letters_in(naming.shown(tree)) for tree in trees))


def unexplained(instance, steps, language):
    wording, own = statement(instance, language), own_symbols(instance, language)
    known, found = symbols_in(wording.text), set()
    for part, lines in zip(wording.parts, lines_by_part(instance, steps, language), strict=True):
        known |= symbols_in(part.text)
        for line in lines:
            if "meaning" in line.terms:
                known |= letters_in(line.terms["symbol"])
            trees = [tree for tree in (line.formula, *line.terms.values()) if tree and not isinstance(tree, str)]
            found |= set().union(*map(letters_in, trees)) & own - known
    return found


@pytest.mark.parametrize("name", BANK)
def test_a_korean_solution_has_no_english_but_the_names_of_families_and_functions(name):
    stories, steps = solved(name)
    for instance in stories:
        wording = statement(instance, "ko")
        question = " ".join([wording.text, *(part.text for part in wording.parts)])
        lines = [line for part in lines_by_part(instance, steps, "ko") for line in part]
        texts = [*wording.texts(), *(line.words_with_latex for line in lines)]
        texts += [f"${line.latex}$" for line in lines if line.formula]
        assert set().union(*map(english_in, texts)) - english_in(question) - {*FAMILIES, *FUNCTIONS} == set()


@pytest.mark.parametrize("name", BANK)
@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_variable_or_label_is_in_the_question_or_defined_before_it_is_used(name, language):
    stories, steps = solved(name)
    for instance in stories:
        assert unexplained(instance, steps, language) == set()


@pytest.mark.parametrize("name", BANK)
def test_a_variable_is_defined_in_the_words_of_its_story(name):
    stories, steps = solved(name)
    lines = [line for part in lines_by_part(stories[0], steps, "en") for line in part if "meaning" in line.terms]
    assert {line.terms["meaning"] for line in lines} & set(messages("en")["roles"].values()) == set()


def test_the_checks_find_a_bare_label_and_a_variable_that_is_used_too_soon():
    stories, steps = solved("diagnostic-test")
    unnamed = Instance(stories[0].problem.model_copy(update={"names": {}}), stories[0].variant)
    assert "present" in english_in(" ".join(f"${line.latex}$" for line in lines_by_part(unnamed, steps, "ko")[0]))
    defined_last = {0: sorted(steps[0], key=lambda step: step.stage.startswith("define"))}
    assert unexplained(unnamed, defined_last, "en") == {"H", "T", "present", "absent"}


@pytest.mark.parametrize(("name", "latex"), [("y1", "y_{1}"), ("y1_i", "y_{1,i}"), ("y1_bar", r"\bar{y}_{1}")])
def test_a_numbered_sample_keeps_its_letter_in_its_members_and_its_mean(name, latex):
    assert to_latex(Sym(name)) == latex
