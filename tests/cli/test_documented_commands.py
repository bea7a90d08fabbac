"""Every `cardtable` command that the docs show, with sample values for its placeholders."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import trustme

from cardtable.games import make_game
from cardtable.storage.settings import Setup
from cardtable.tables.local import LocalTable
from tests.online.wire import ServerProcess
from tests.support import advance, bundled_path, random_match

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("models/*.md")]
WORDS = {"GAME": "jass", "A": "easy", "B": "random", "C…": "hard", "FILE": "hands.jsonl"}
WORDS |= dict.fromkeys(["INVITATION", "LINK", "ADDRESS"], "127.0.0.1:1")
WORDS |= {"ITS-ADDRESS": "https://example.org"}
VALUES = {"--rules": "schieber", "--options": '{"length": 4}', "--players": "4", "--seed": "1"}
VALUES |= dict.fromkeys(["--level", "--partner", "--player"], "easy")
VALUES |= {"--host": "127.0.0.1", "--port": "0", "--wait": "5", "--seat": "0", "--deals": "2"}
VALUES |= {"--cert": "key.pem", "--key": "key.pem", "--trusted-proxy": "127.0.0.1", "--jobs": "1"}
VALUES |= {"--public-url": "https://example.org", "--records": "more.jsonl", "--count": "1"}


def shown_commands():
    """Yield those in blocks and those in backticks, without and with their optional parts."""
    for page in PAGES:
        text = page.read_text("utf-8").replace("\\\n", "")
        for line in re.findall(r"^(?:torchrun .*-m )?cardtable ([a-z]+ [^#\n]*)", code(text), re.M):
            yield line.strip()
        for line in re.findall(r"`cardtable ([a-z]+ [^`]*|export)`", text):
            yield re.sub(r" \[.*?]", "", line)
            # A round robin takes no partner, so the two are tried one at a time.
            for left_out in ("[C…]", "[--partner P]"):
                yield re.sub(r"[][]", "", line.replace(f" {left_out}", ""))


def code(text):
    return "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))


def arguments_of(line):
    words = shlex.split(line)
    for before, word in zip(["", *words], words, strict=False):
        is_placeholder = re.fullmatch(r"[A-Z]+", word) and before in VALUES
        yield VALUES[before] if is_placeholder else WORDS.get(word, word)


COMMANDS = sorted({tuple(arguments_of(line)) for line in shown_commands()})


def test_the_docs_show_every_command():
    names = "play replay join serve check advise review arena bot export history train mine pack"
    assert {command[0] for command in COMMANDS} == set(names.split())


@pytest.fixture
def files(tmp_path, store):
    """Make the files that the docs' earlier steps would have left."""
    advance(LocalTable.new(Setup("loveletter"), store), 9)
    (tmp_path / "hands.jsonl").write_text(random_match(make_game("jass"), 1).record.to_json())
    (tmp_path / "mybot.py").write_text("play = lambda view: view['legal'][0]")
    certificate = trustme.CA().issue_cert("localhost")
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "key.pem")


def serve(options):
    # The test must not open a port to the network.
    server = ServerProcess(*options, "--host", "127.0.0.1", "--port", "0")
    server.kill()
    assert server.greeting[0].startswith("Listening on")


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_a_documented_command_works(
    cardtable, while_serving, files, monkeypatch, request, arguments
):
    command, *rest = arguments
    for file in (Path(word) for word in rest if word.endswith(".onnx")):
        file.parent.mkdir(parents=True, exist_ok=True)
        is_bundled = (named := ROOT / "models" / file.name).exists()
        shutil.copy(named if is_bundled else bundled_path(make_game(rest[0])), file)
    if command == "serve":
        serve(rest)
    elif command in ("mine", "pack"):
        # tests/coach/test_mining.py mines in earnest. The bundled files must stay as they are.
        monkeypatch.setattr("cardtable.coach.puzzles.bank.FOLDER", Path("bank"))
        for miner in ("mining", "deals"):
            monkeypatch.setattr(f"cardtable.coach.puzzles.{miner}.mine", lambda *given: [1])
        (work := Path(rest[command == "mine"])).mkdir()
        (work / "jass.deals.0.jsonl").write_text('{"deck": "chibre", "codes": []}\n')
        assert "jass" in cardtable(*arguments)
    elif command == "history":
        Path(rest[-1]).unlink()
        assert "Saved" in cardtable("history", "save", rest[-1])
        assert rest[0] == "save" or "nothing new" in cardtable(*arguments)
    elif command == "train":
        request.getfixturevalue("needs_torch")
        # The run is planned but takes no step. tests/training/ trains and exports with each preset.
        monkeypatch.setattr("cardtable.training.run.Run.train", lambda *given: {})
        monkeypatch.setattr("cardtable.training.recipes.save_network", lambda *given: None)
        assert "The network is" in cardtable(*arguments)
    else:
        cardtable(*arguments, *{"bot": ["--port", 0], "arena": ["--deals", 2]}.get(command, []))
