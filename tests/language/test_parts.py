"""A part of a line runs by itself only if it means the same there."""

import pytest

from verotui.language.parts import parts_of


def test_plain_steps_in_a_row_stand_alone():
    parts = parts_of('Click File, type "7" into Amount, and then click Discard')
    assert [(one.text, one.stands_alone) for one in parts] == [
        ("Click File", True),
        ('type "7" into Amount', True),
        ("click Discard", True),
    ]


@pytest.mark.parametrize(
    ("line", "alone"),
    [
        ("In the row for Bob, click Wibble and then click Delete", ["In the row for Bob, click Wibble"]),
        ("Click Wibble and verify the Save button and the Delete button are disabled", ["Click Wibble"]),
        ("Click Wibble and the spinner and the banner disappear", ["Click Wibble"]),
        ("Verify that the error and the warning are not shown", []),
        ("Select Red and Blue from Colours", []),
    ],
)
def test_a_part_that_leans_on_its_neighbour_does_not(line, alone):
    parts = parts_of(line)
    unsafe = [one.text for one in parts[:-1] if one.stands_alone and one.text not in alone]
    assert not unsafe and not (parts[-1].stands_alone and not parts[-1].clause.is_a_check)
    assert len({one.text for one in parts}) == len(parts)
