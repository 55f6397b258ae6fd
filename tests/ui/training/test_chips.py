from tablemgr_ui.felt.canvas import Area
from tablemgr_ui.training.chips import Pile, tray


def test_the_values_of_a_dong_trays_chips_fit_their_faces(qapp):
    chips = 500_000_00, 2_500_000_00, 100_000_000_00, 1_000_000_000_00
    drawn = tray(list(zip("1234", chips, strict=True)), Area(0, 0, 420, 180), 1)
    texts = [shape.value.text for shape in drawn.shapes if isinstance(shape, Pile)]
    assert texts == ["500,000", "2.50M", "100M", "1,000M"]
