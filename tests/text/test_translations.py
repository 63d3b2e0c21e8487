import ast
import gettext
import re

import pytest
import translations


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@pytest.mark.parametrize("path", translations.CATALOGUES)
def test_every_message_is_translated_compiled_and_keeps_its_placeholders(path):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    catalogue, messages = (
        translations.read(path),
        [each for each in translations.source_messages() if each.id],
    )
    assert len(catalogue) == len(messages) > 200, "run make translations"
    for message in messages:
        english, (translated,) = forms(message.id), forms(catalogue[message.id].string)
        assert translated, f"untranslated: {english}"
        assert translated == (
            compiled.ngettext(*english, 2) if message.pluralizable else compiled.gettext(*english)
        )
        assert set(re.findall(r"\{\w+\}", translated)) == set(re.findall(r"\{\w+\}", english[0]))


def test_no_message_hides_from_the_extractor_in_an_f_string():
    hidden = [
        f"{path.name}:{node.lineno}"
        for path in (translations.ROOT / "gaussviz").rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for node in ast.walk(text)
        if isinstance(node, ast.Call) and ast.unparse(node).startswith("_('")
    ]
    assert hidden == []


def test_the_window_speaks_chinese(open_window):
    ui = open_window("4,-3;-3,0.25", language="zh_CN")
    assert ui["undo"].text() == "撤销"
    assert "协方差必须在 [−1, 1] 内" in ui["covariance-message"].text()
    assert ui.says("plane", "双曲线")
