"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import runpy
import shlex
from importlib import import_module
from itertools import takewhile
from pathlib import Path

import pytest
from typer.main import get_command

from cardpit import RedDog, ThreeCardPoker
from cardpit.cli.main import build_app
from cardpit.games.rules_file import presets

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE_GAME = ROOT / "examples/top-card/cardpit_top_card/__init__.py"
WITH_EXAMPLES = [page for page in PAGES if ">>> " in page.read_text("utf-8")]
SOURCES = [path for path in sorted(ROOT.glob("src/**/*.py")) if ">>> " in path.read_text("utf-8")]

SLOW = r"simulate|--rounds 10000"
NEEDS_MORE = r"^cardpit( serve| -|$)|://|\b(GAME|FILE|FOLDER)\b"
"""Commands that start a server or name an address, or have a word for the reader to replace."""


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def commands(page):
    """Each command line, with the lines of its output that the page shows."""
    text = page.read_text("utf-8")
    # In a sentence, `cardpit settle` with nothing after it only names the command.
    found = dict.fromkeys(re.findall(r"(?<!`)`(cardpit [\w-]+ [^`\[]+)`", text), "")
    for block in blocks(page, "sh"):
        found |= dict.fromkeys(re.findall(r'(?m)^cardpit\b(?:[^"\n]|"[^"]*")*', block), "")
    for block in blocks(page, "console"):
        found |= dict(re.findall(r"(?m)^\$ (cardpit .*)\n((?:(?!\$ ).*\n)*)", block))
    return found


def example(page, text, slow):
    name = f"{page.stem}: {text.splitlines()[0][:70]}"
    return pytest.param(page, text, id=name, marks=[pytest.mark.slow] * bool(slow))


COMMANDS = [
    example(page, line, re.search(SLOW, line) and not re.search(NEEDS_MORE, line))
    for page in PAGES
    for line in commands(page)
]
PROGRAMS = [
    example(page, block, re.search(SLOW, block))
    for page in PAGES
    for block in blocks(page, "python")
    if ">>> " not in block
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(("page", "program"), PROGRAMS)
def test_programs(page, program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The page for authors shows pieces of the example game, so they may use its other names.
    names = runpy.run_path(str(EXAMPLE_GAME)) if page.name == "adding-a-game.md" else {}
    exec(program, names)


@pytest.mark.parametrize(("page", "line"), COMMANDS)
def test_commands(page, line, cardpit, tmp_path, monkeypatch):
    """The reader has played a round, made the page's files, and run what writes the others."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cardpit.web.server.serve", lambda *_, **__: pytest.fail("It serves."))
    if re.search(NEEDS_MORE, line):
        assert cardpit(*shlex.split(line)[1:], "--help").status == 0
        return

    def run(line):
        typed, _, file = line.partition(" > ")
        done = cardpit(*shlex.split(typed)[1:], typing="q\n")
        assert done.status == 0, done.err
        if file:
            Path(file).write_text(done.out, "utf-8")
        return " ".join(done.out.split())

    assert cardpit("play", "three-card", typing="1\nf\nq\n").status == 0
    for block in blocks(page, "python"):
        if name := re.match(r"# (\w+\.py)", block):
            Path(name[1]).write_text(block, "utf-8")
    for file in re.findall(r"\S+\.toml", line):
        Path(file).write_text(blocks(page, "toml")[0], "utf-8")
    for folder in re.findall(r" (\w+)/", line):
        Path(folder).mkdir(exist_ok=True)
    for earlier in takewhile(line.__ne__, commands(page)):
        if (file := re.search(r"(?:>|--output) (\S+)", earlier)) and file[1] in line:
            run(earlier)
    if file := re.match(r"cardpit restore (\S+)", line):
        run(f"cardpit backup {file[1]}")

    printed = run(line)
    for shown in commands(page)[line].splitlines():
        assert " ".join(shown.strip("…").split()) in printed


def quoted_in(page):
    return set(re.findall(r"`([\w-]+)", (ROOT / "docs" / page).read_text("utf-8")))


def test_the_reference_names_every_command_and_flag():
    offered = get_command(build_app()).commands
    options = [option.opts[0] for command in offered.values() for option in command.params]
    flags = {name for name in options if name.startswith("--")}
    assert {*offered, *flags} - quoted_in("reference.md") == set()


@pytest.mark.parametrize("game", [RedDog, ThreeCardPoker])
def test_every_house_rule_and_preset_is_named(game):
    assert {*game().rules, *presets(game)} - quoted_in("rules.md") == {"standard"}


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.stem)
def test_the_examples_in_the_source(path):
    name = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
    failed, tried = doctest.testmod(import_module(name))
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(
        r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_can_be_pasted_into_bash_zsh_and_powershell(page):
    """zsh takes a comment for arguments, and a bare `?`, `*` or `[` for a pattern of file names.

    PowerShell has no `export`, `&&`, `<` or continued line, and reads `$` and commas its own way.
    """
    for block in blocks(page, "sh"):
        unquoted = re.sub(r'"[^"$!]*"', "", block)
        assert re.findall(r"(?m)^.*(?:[#?*\[<$,]|&&|\\$|^export ).*", unquoted) == []
