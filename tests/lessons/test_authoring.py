"""A lecturer makes a lesson, and hands it out."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gaussviz.cli import main
from gaussviz.controllers import paging
from gaussviz.controllers.scenes import open_scene
from gaussviz.lessons.course import built_in
from gaussviz.model.document import Place


def press(ui, name):
    """In the lesson's editor, which is a window of its own."""
    QTest.mouseClick(ui.window.findChild(QWidget, name), Qt.MouseButton.LeftButton)
    ui.rest()


def write(ui, field, text):
    for character in text:
        target = ui.window.findChild(QWidget, f"lesson-{field}")
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, target, Qt.Key.Key_unknown, character, Qt.KeyboardModifier(0)
        )
    ui.settle()


def back_to_the_window(ui):
    ui.qtbot.waitUntil(lambda: ui["lesson-text"].window().isActiveWindow())
    ui.window.activateWindow()
    ui.qtbot.waitUntil(lambda: ui.window.windowHandle().isActive() and not ui["lesson-text"].hasFocus())


def words(ui):
    return QTextDocumentFragment.fromHtml(ui["lesson-words"].text()).toPlainText()


@pytest.fixture
def two_steps(ui):
    ui.key("Ctrl+Shift+A")
    write(ui, "title", "Week 3")
    write(ui, "text", "First {lambda1}")
    back_to_the_window(ui)
    ui.type("covariance-1-2", "-1")
    press(ui, "step-add")
    write(ui, "text", "Second {covariance}")
    return ui


def test_steps_are_added_written_reordered_and_saved_in_one_file(two_steps, tmp_path):
    ui = two_steps
    assert words(ui) == "Second −1"
    press(ui, "step-up")
    press(ui, "write-zh_CN")
    write(ui, "text", "第二")
    ui.session.turn_to(Place(1))
    press(ui, "lesson-save")
    ui.name_file(tmp_path / "week.gaussviz")
    lesson = (saved := open_scene(tmp_path / "week.gaussviz")).lesson
    assert [(step.text.en, step.text.zh_CN, step.scene.component.matrix[0, 1]) for step in lesson.steps] == [
        ("Second {covariance}", "第二", -1),
        ("First {lambda1}", "", 2),
    ]
    assert (lesson.title.en, saved.place) == ("Week 3", Place(0))


def test_a_deleted_step_comes_back_with_undo(two_steps):
    press(two_steps, "step-delete")
    assert words(two_steps) == "First 6"
    press(two_steps, "step-delete")
    assert "at least one step" in two_steps["lesson-message"].text()
    QTest.keyClick(two_steps["lesson-text"], Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    two_steps.rest()
    assert words(two_steps) == "Second −1"


def test_markup_stays_text_and_an_unknown_name_is_pointed_out(two_steps):
    text = ' <img src="a.png"><b>{os.getcwd()}</b>'
    write(two_steps, "text", text)
    assert words(two_steps) == "Second −1" + text
    assert "{os.getcwd()} is none of the numbers" in two_steps["lesson-message"].text()


def test_a_built_in_lesson_can_be_changed_and_stays_itself(ui):
    ui.menu("Lessons", "Slicing")
    ui.key("Ctrl+Shift+L")
    write(ui, "text", " Mine.")
    assert "0.8446. Mine." in words(ui)
    ui.window.lessons.open("slices")
    ui.answer("Discard")
    assert "0.8446. Look" in words(ui)


def test_the_handout_is_exported_from_the_window(two_steps, tmp_path):
    press(two_steps, "lesson-handout")
    two_steps.name_file(tmp_path / "week.pdf")
    two_steps.qtbot.waitUntil((tmp_path / "week.pdf").exists)
    assert pages(tmp_path / "week.pdf") == 1


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_a_handout_has_two_steps_on_a_page(qapp, tmp_path):
    assert (
        main(["render", "--lesson", "conditionals", "--view", "handout", "-o", str(tmp_path / "a.pdf")]) == 0
    )
    assert pages(tmp_path / "a.pdf") == 4


def test_the_command_line_lists_lessons_and_opens_a_step(capsys):
    assert main(["list", "lessons"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()][::9] == ["bell", "mixtures"]
    assert main(["describe", "--lesson", "reading", "--step", "2", "--json"]) == 0
    assert '"cov": [[4.0, 1.6], [1.6, 1.0]]' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--lesson nope", "There is no lesson"),
        ("--lesson bell --step 9", "1 to 8"),
        ("--lesson bell --cov 1", "not both"),
    ],
)
def test_a_lesson_or_step_that_is_not_there_is_refused(capsys, arguments, cause):
    assert main(["describe", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_box_shows_just_what_would_be_saved(two_steps):
    ui, box = two_steps, two_steps["lesson-text"]
    box.insertPlainText("x" * 375)
    write(ui, "text", "abcdefghij")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert (
        box.toPlainText()
        == ui.document.lesson.steps[1].text.en
        == "Second {covariance}" + "x" * 375 + "abcdef"
    )
    assert ("400 fit" in ui["lesson-message"].text(), box.textCursor().position()) == (True, 400)


def test_a_question_is_not_answered_below_it(ui):
    ui.session.start_over(paging.at(built_in("mixtures"), Place(4, asking=True)))
    ui.settle()
    assert ("ever fall" in words(ui), ui["line-words"].text()) == (True, "")
