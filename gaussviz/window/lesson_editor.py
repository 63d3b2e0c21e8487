"""The steps of a lesson and their words. It floats beside the window, where the scenes are made."""

from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QMenu, QPlainTextEdit, QWidget

from gaussviz.controllers import authoring, paging
from gaussviz.controllers.authoring import Field
from gaussviz.controllers.problems import InvalidEdit, Problem
from gaussviz.lessons.placeholders import PLACEHOLDERS, unknown_names
from gaussviz.model.document import Document, Lesson, Place
from gaussviz.text.i18n import _, current_language
from gaussviz.topics import TOPICS
from gaussviz.widgets.controls import (
    STRETCH,
    Segmented,
    Switch,
    add_choice,
    button,
    column,
    label,
    menu_button,
    row,
)
from gaussviz.widgets.following import Follower
from gaussviz.widgets.message import MessageBar
from gaussviz.widgets.session import Session

_SYMBOLS = "μ Σ σ ρ λ Λ θ π χ² ₁ ₂ ᵢ ᵀ ⁻¹ ² √ − × · ≤ ≥ ≈ ∞"


class LessonEditor(QDialog):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, Qt.WindowType.Tool)
        self.setWindowTitle(_("Lesson"))
        self._session, self._language, px = session, current_language(), session.theme.px
        self._bar = MessageBar(session, "lesson-message")
        self._written: tuple[Field, Document] | None = None  # more typing there goes into the same undo step
        titles: dict[Field, str] = {
            "title": _("The lesson's title"),
            "question": _("Question, asked first"),
            "text": _("Text"),
            "look": _("What to look at"),
        }
        self._boxes = {field: self._box(field, title) for field, title in titles.items()}
        self._latest = self._boxes["text"]
        self._list = QListWidget()
        self._list.setObjectName("lesson-steps")
        self._list.setAccessibleName(_("Steps"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(lambda index: session.turn_to(Place(index)))
        attempt = self._bar.attempt
        order = row(
            px(2),
            button(
                _("Add this scene"),
                "step-add",
                partial(attempt, authoring.add_step),
                _("As a step after the selected one"),
            ),
            button(
                _("Replace"),
                "step-replace",
                partial(attempt, authoring.replace_scene),
                _("Give the selected step the scene as it is now"),
            ),
            button(_("Delete"), "step-delete", self._delete),
            STRETCH,
            button(
                "↑", "step-up", partial(attempt, partial(authoring.move_step, by=-1)), _("Move the step up")
            ),
            button(
                "↓",
                "step-down",
                partial(attempt, partial(authoring.move_step, by=1)),
                _("Move the step down"),
            ),
        )
        self._languages = Segmented(
            session.theme, {"en": _("In English"), "zh_CN": _("In Chinese")}, self._write_in, "write-"
        )
        self._formula = Switch(
            session.theme, _("Show the topic's formula when presenting"), "step-formula", self._set_formula
        )
        tools = row(
            px(4),
            self._languages,
            STRETCH,
            menu_button(
                _("Number"),
                "insert-number",
                self._list_numbers,
                _("Insert a number that is filled from the scene"),
            ),
            menu_button(_("Symbol"), "insert-symbol", self._list_symbols),
        )
        fields = [
            each for field, title in titles.items() for each in (label(title, "caption"), self._boxes[field])
        ]
        files = row(
            px(4),
            STRETCH,
            button(_("Handout…"), "lesson-handout", partial(session.asked.emit, "handout")),
            button(_("Save"), "lesson-save", self._save, _("So that the file opens on its first step")),
        )
        self.setLayout(
            column(
                px(4),
                *fields[:2],
                self._list,
                self._bar,  # the list gives it room, so that no field moves
                order,
                tools,
                *fields[2:],
                self._formula,
                files,
                margin=px(10),
            )
        )
        self.resize(px(400), px(560))
        self.move(window.geometry().topRight() + QPoint(-px(410), px(104)))
        self._follower = Follower(
            self,
            session,
            self._refresh,
            lambda document: (document.lesson, document.place.step, self._language),
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._follower.catch_up()

    def begin(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self._boxes["text"].setFocus()

    def _box(self, field: Field, title: str) -> QPlainTextEdit:
        box = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False)
        box.setObjectName(f"lesson-{field}")
        box.setAccessibleName(title)
        box.setAcceptDrops(False)
        box.setFixedHeight(self._session.theme.px({"title": 30, "text": 92}.get(field, 46)))
        box.textChanged.connect(partial(self._write, field))
        box.installEventFilter(self)
        return box

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QPlainTextEdit):
            self._latest = watched
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # a text is one paragraph
            self.focusNextChild()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self._session.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self._session.redo()
        else:
            return False
        return True

    def _refresh(self, document: Document) -> None:
        if document.lesson is None:
            self.hide()
            return
        self._languages.set_choice(self._language)
        self._formula.setChecked(paging.current_step(document).formula)
        with QSignalBlocker(self._list):
            self._list.addItems([""] * (len(document.lesson.steps) - self._list.count()))
            while self._list.count() > len(document.lesson.steps):
                self._list.takeItem(0)
            for index, step in enumerate(document.lesson.steps):
                words = " ".join((str(step.question) or str(step.text)).split())
                words = words or _(TOPICS[step.scene.view.topic].title)
                self._list.item(index).setText(f"{index + 1}. {words}")
            self._list.setCurrentRow(document.place.step)
        for field, box in self._boxes.items():
            text = authoring.text_of(document, field)
            box.setPlaceholderText(str(text))
            _put(box, getattr(text, self._language))
        unknown = [name for box in self._boxes.values() for name in unknown_names(box.toPlainText())]
        message = _("{name} is none of the numbers, so it is shown as it is. Choose one under Number.")
        self._bar.set_standing(Problem(message.format(name=f"{{{unknown[0]}}}")) if unknown else None)

    def _write(self, field: Field) -> None:
        session = self._session
        session.finish()
        try:
            document = authoring.write(
                session.document, field, self._language, self._boxes[field].toPlainText()
            )
        except InvalidEdit as error:
            _put(self._boxes[field], getattr(authoring.text_of(session.document, field), self._language))
            self._bar.refuse(error.problem)
            return
        goes_on = self._written and self._written[0] == field and self._written[1].same_work(session.document)
        session.store.amend(document) if goes_on else session.store.commit(document)
        self._bar.refuse(None)
        self._written = field, document

    def _write_in(self, language: str) -> None:
        self._language, self._written = language, None
        self._follower.catch_up()

    def _set_formula(self, on: bool) -> None:
        self._bar.attempt(partial(authoring.change_step, formula=on))

    def _delete(self) -> None:
        if self._bar.attempt(authoring.remove_step):
            self._session.store.amend(
                paging.at(cast(Lesson, self._session.document.lesson), self._session.document.place)
            )

    def _save(self) -> None:
        document = self._session.settled
        if document.lesson and paging.is_untouched(document):  # a changed scene may still be meant for a step
            self._session.turn_to(paging.start_of(document.lesson, 0))
        self._session.asked.emit("save")

    def _list_numbers(self, menu: QMenu) -> None:
        for name, (title, _read) in PLACEHOLDERS.items():
            add_choice(menu, _(title), partial(self._insert, f"{{{name}}}"))

    def _list_symbols(self, menu: QMenu) -> None:
        for symbol in _SYMBOLS.split():
            add_choice(menu, symbol, partial(self._insert, symbol))

    def _insert(self, text: str) -> None:
        self._latest.insertPlainText(text)
        self._latest.setFocus()


def _put(box: QPlainTextEdit, words: str) -> None:
    """A box always shows what would be saved. Its caret stays before the same words."""
    if (old := box.toPlainText()) != words:
        cursor, from_end = box.textCursor(), len(old) - box.textCursor().position()
        with QSignalBlocker(box):
            box.setPlainText(words)
        cursor.setPosition(min(max(len(words) - from_end, 0), len(words)))
        box.setTextCursor(cursor)
