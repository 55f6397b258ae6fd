"""The felt and the pay list. They know no game, and serve play, replay, watching and training."""

from tablemgr_ui.felt.board import Board
from tablemgr_ui.felt.cloth import GREEN, TRAINING, Cloth, Felt
