"""The editor: its sections in a column that scrolls, and Σ to and from the clipboard."""

from functools import partial

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QScrollArea, QToolButton, QWidget

from gaussviz.controllers.covariance import set_mean
from gaussviz.controllers.loading import paste_matrix
from gaussviz.editor.entry import MatrixSection, VariableSection
from gaussviz.editor.sections import (
    CovarianceSection,
    FormsSection,
    MeanSection,
    PairSection,
    Section,
    SpreadSection,
    SpreadsSection,
    StructureSection,
    UnitsSection,
)
from gaussviz.editor.shown import ShownSection
from gaussviz.files.matrix_reading import read_matrix, read_vector
from gaussviz.files.matrix_refusals import MAX_DIM
from gaussviz.files.matrix_writing import SPELLINGS, write_matrix
from gaussviz.text.i18n import _
from gaussviz.widgets.controls import button, column, holding
from gaussviz.widgets.session import Session
from gaussviz.widgets.veil import Veil


class Editor(QScrollArea):
    refused = Signal()  # a paste, and the reason is in the editor

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._session = session
        self._laid_out: object = None
        # Connected before the sections, so that none of them meets a document of another size.
        session.changed.connect(self._match_dimension)
        self._match_dimension()
        Veil(session, self, "matrix")

    def copy(self, spelling: str) -> None:
        matrix = self._session.document.component.matrix
        QApplication.clipboard().setText(write_matrix(matrix, spelling, QLocale.system().decimalPoint()))

    def paste(self) -> None:
        """Into the mean if one of its fields has the focus, and otherwise into Σ."""
        text = QApplication.clipboard().text()
        if self._mean and self.focusWidget() in self._mean.fields and self.focusWidget().hasFocus():
            self._mean.bar.attempt(lambda document: set_mean(document, read_vector(text)))
        else:
            self._paste_matrix()

    def _paste_matrix(self) -> None:
        text = QApplication.clipboard().text()
        if not self._covariance.bar.attempt(lambda document: paste_matrix(document, read_matrix(text))):
            self.verticalScrollBar().setValue(0)
            self.refused.emit()

    def _match_dimension(self) -> None:
        session = self._session
        if (dim := session.document.dim) == self._laid_out:
            return
        self._laid_out = dim
        if old := self.takeWidget():
            old.hide()
            old.deleteLater()
        mean = [MeanSection(session)] if dim <= MAX_DIM else []
        self._mean, sections = next(iter(mean), None), list[Section]()
        self._covariance: Section = (MatrixSection if dim > 2 else CovarianceSection)(session, self._tools())
        if dim > 2:
            sections += [
                ShownSection(session),
                self._covariance,
                UnitsSection(session),
                VariableSection(session),
            ]
            sections += [*mean, PairSection(session)]
        elif dim == 2:
            sections += [
                *mean,
                self._covariance,
                SpreadsSection(session),
                UnitsSection(session),
                FormsSection(session),
            ]
        else:
            sections += [*mean, self._covariance, SpreadSection(session)]
        layout = column(session.theme.px(3))
        for section in sections:
            gap = QWidget()  # it closes before the editor has to scroll
            gap.setMaximumHeight(session.theme.px(12) * (not isinstance(section, UnitsSection)))
            layout.addWidget(section)
            layout.addWidget(gap, 100)
        layout.addStretch(1)
        if dim > 1:
            layout.addWidget(StructureSection(session))
        layout.setContentsMargins(*map(session.theme.px, (10, 6, 10, 5)))
        page = holding(layout)
        self.setWidget(page)
        page.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def _tools(self) -> list[QWidget]:
        copy = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        copy.setText(_("Copy"))
        copy.setToolTip(_("Copy Σ for another program"))
        menu = QMenu(copy)
        for spelling, title in SPELLINGS.items():
            menu.addAction(_(title), partial(self.copy, spelling))
        copy.setMenu(menu)
        tip = _("Paste Σ from NumPy, MATLAB, R, LaTeX or a spreadsheet")
        return [copy, button(_("Paste"), "paste-matrix", self._paste_matrix, tip)]
