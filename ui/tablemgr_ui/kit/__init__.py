"""The widgets that every screen is made of. All text given to them is plain text."""

from tablemgr_ui.kit.basics import (
    Button,
    Card,
    EmptyState,
    Label,
    NoticeBar,
    Stat,
    clear,
    column,
    order_tabs,
    restyle,
    row,
    scrolled,
)
from tablemgr_ui.kit.dialog import Dialog
from tablemgr_ui.kit.fields import AmountField, Choice, Form, NumberField, PinField, TextField, Tick
from tablemgr_ui.kit.pages import Pages
from tablemgr_ui.kit.read_only import make_read_only, withdraw
from tablemgr_ui.kit.tables import ListColumn, TableView
