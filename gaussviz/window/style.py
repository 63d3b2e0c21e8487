"""The theme, as Qt's style sheet and palette."""

from PySide6.QtGui import QColor, QPalette

from gaussviz.resources import resource
from gaussviz.widgets.theme import BODY, LARGE, SMALL, Theme


def palette(theme: Theme) -> QPalette:
    result = QPalette(QColor(theme.window), QColor(theme.card))
    role = QPalette.ColorRole
    colours = {
        theme.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.card: (role.Base, role.HighlightedText, role.ToolTipBase),
        theme.accent: (role.Highlight, role.Link, role.Accent),
    }
    for colour, roles in colours.items():
        for each in roles:
            result.setColor(each, QColor(colour))
            if colour == theme.text:
                result.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.disabled))
    result.setColor(role.PlaceholderText, QColor(theme.muted))
    result.setColor(role.AlternateBase, QColor(theme.window))
    return result


def style_sheet(theme: Theme) -> str:
    t, px = theme, theme.px
    line, corner = f"{px(1)}px solid", f"border-radius: {px(5)}px"
    arrow = resource("icons", "down.svg").as_posix()
    return f"""
    QLabel, QAbstractButton, QMenu, QMenuBar, QTabBar, QToolTip, QComboBox, QTextEdit, QPlainTextEdit,
    QListView, .TextField {{
        font-size: {px(BODY)}px;
    }}
    QMainWindow {{ background: {t.window}; }}
    Card {{ background: {t.card}; border: {line} {t.border}; border-radius: {px(7)}px; }}
    QSplitter::handle {{ background: transparent; }}

    QLabel[role=heading] {{ font-weight: 600; }}
    QLabel[role=caption] {{ color: {t.muted}; font-size: {px(SMALL)}px; }}
    QLabel[role=symbol], QLabel[role=first], QLabel[role=second] {{ font-size: {px(LARGE)}px; }}
    QLabel[role=first] {{ color: {t.first}; }}
    QLabel[role=second] {{ color: {t.second}; }}

    TextField {{
        background: {t.card}; border: {line} {t.border}; {corner};
        selection-background-color: {t.selection}; selection-color: {t.text};
    }}
    TextField:hover {{ border-color: {t.disabled}; }}
    TextField:focus {{ border-color: {t.accent}; }}
    TextField:disabled {{ background: {t.window}; color: {t.muted}; }}
    TextField[invalid=true] {{ border-color: {t.error}; background: {t.error_fill}; color: {t.error}; }}

    QToolButton {{ color: {t.accent}; border: {line} transparent; {corner}; padding: {px(2)}px 0; }}
    QToolButton:hover {{ background: {t.hover}; }}
    QToolButton:pressed, QToolButton:checked {{ background: {t.selection}; }}
    QToolButton:focus {{ border-color: {t.accent}; }}
    QToolButton:disabled {{ color: {t.disabled}; }}
    QToolButton::menu-indicator {{ image: none; width: 0; }}

    Choices {{
        background: {t.card}; color: {t.text}; border: {line} {t.border}; {corner};
        padding: {px(2)}px 0 {px(2)}px {px(5)}px; combobox-popup: 0;
    }}
    Choices:hover {{ border-color: {t.disabled}; }}
    Choices:focus {{ border-color: {t.accent}; }}
    Choices[role=heading] {{ font-weight: 600; border-color: transparent; padding-left: 0; }}
    Choices[role=heading]:focus, Choices[role=heading]:hover {{ border-color: {t.accent}; }}
    Choices::drop-down {{ border: none; width: {px(16)}px; }}
    Choices::down-arrow {{ image: url("{arrow}"); width: {px(9)}px; height: {px(9)}px; }}
    Choices QAbstractItemView {{
        background: {t.card}; font-size: {px(BODY)}px; border: {line} {t.border};
        selection-background-color: {t.selection}; selection-color: {t.text};
    }}
    Segmented {{ background: {t.window}; {corner}; }}
    Segmented QToolButton {{ color: {t.muted}; padding: {px(1)}px {px(3)}px; }}
    Segmented QToolButton:checked {{ color: {t.accent}; background: {t.card}; border-color: {t.border}; }}
    QToolButton[role=block] {{ color: {t.accent}; background: {t.hover}; }}
    QToolButton[role=block]:checked {{ color: {t.card}; background: {t.cut}; }}
    Segmented[role=cut] QToolButton:checked {{ color: {t.cut}; }}
    Segmented QToolButton:focus {{ border-color: {t.accent}; }}
    Segmented QToolButton:checked:disabled {{ color: {t.disabled}; }}

    MessageBar {{ background: {t.error_fill}; border: {line} {t.error_border}; {corner}; }}
    MessageBar[hint=true] {{ background: {t.hover}; border-color: {t.border}; }}
    MessageBar QPushButton {{ background: {t.card}; border: {line} {t.border}; {corner}; }}
    MessageBar QPushButton:hover, MessageBar QPushButton:focus {{ border-color: {t.accent}; }}

    Notice {{ background: {t.hover}; border: {line} {t.accent}; {corner}; }}
    Notice[problem=true] {{ background: {t.error_fill}; border-color: {t.error}; }}
    Notice QToolButton {{ font-weight: 600; }}
    QLabel#export-preview {{ background: {t.window}; border: 1px solid {t.border}; color: {t.error}; }}

    TopBar {{ background: {t.card}; border-bottom: {line} {t.border}; }}
    TopBar QToolButton {{ color: {t.text}; padding: {px(3)}px {px(5)}px; }}
    TopBar QToolButton:disabled {{ color: {t.disabled}; }}
    TopBar QToolButton#present {{
        background: {t.accent}; color: {t.card}; font-weight: 600; padding: {px(4)}px {px(14)}px;
    }}
    TopBar QToolButton#present:focus {{ border-color: {t.text}; }}
    QMenuBar {{ background: transparent; }}
    QMenuBar::item {{ padding: {px(5)}px {px(9)}px; {corner}; }}
    QMenuBar::item:selected {{ background: {t.hover}; color: {t.text}; }}

    QMenu {{ background: {t.card}; border: {line} {t.border}; padding: {px(4)}px; }}
    QMenu::item {{ padding: {px(4)}px {px(18)}px {px(4)}px {px(10)}px; {corner}; }}
    QMenu::item:selected {{ background: {t.hover}; color: {t.text}; }}
    QMenu::item:disabled {{ color: {t.disabled}; }}
    QMenu::separator {{ height: {px(1)}px; background: {t.border}; margin: {px(4)}px; }}

    QTabBar::tab {{
        color: {t.muted}; padding: {px(6)}px {px(2)}px {px(4)}px; margin-right: {px(15)}px;
        border-bottom: {px(2)}px solid transparent;
    }}
    QTabBar::tab:selected {{ color: {t.cut}; border-color: {t.cut}; }}

    QTabBar::tab:selected:focus {{ background: {t.hover}; }}
    QScrollArea:focus {{ border: {line} {t.accent}; }}
    Presentation {{ background: {t.card}; }}
    QToolTip {{ background: {t.card}; color: {t.text}; border: {line} {t.border}; }}
    QLabel[role=hint] {{
        background: {t.accent}; color: {t.card}; font-weight: 600; {corner}; padding: {px(4)}px {px(8)}px;
    }}
    QScrollBar {{ background: transparent; }}
    QAbstractScrollArea::corner {{ border: none; }}
    QScrollBar:vertical {{ width: {px(8)}px; margin: {px(4)}px {px(2)}px {px(4)}px 0; }}
    QScrollBar:horizontal {{ height: {px(8)}px; margin: 0 {px(4)}px {px(2)}px {px(4)}px; }}
    QScrollBar::handle {{ background: {t.border}; border-radius: {px(2)}px; min-height: {px(24)}px; }}
    QScrollBar::handle:hover {{ background: {t.disabled}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
