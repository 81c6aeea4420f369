from itertools import combinations

import pygame
from hypothesis import given
from hypothesis import strategies as st

from game.render.label_layout import LabelLayout, LabelPriority
from game.render.theme import DANGER

VIEW = pygame.Rect(20, 20, 800, 600)
SCREEN = pygame.Surface((900, 700))


def place(layout, *anchors, avoid=()):
    for key, anchor in enumerate(anchors):
        layout.add("6.28” · clear", anchor, 16, detail="92% to hit", key=key)
    return layout.draw(SCREEN, VIEW, avoid)


@given(st.integers(20, 780), st.integers(20, 580))
def test_the_labels_of_a_huddled_herd_stay_apart_and_in_view(x, y):
    anchors = [(x, y), (x + 34, y), (x, y + 34), (x + 34, y + 34)]
    bases = [pygame.Rect(0, 0, 32, 32).move_to(center=anchor) for anchor in anchors]

    placed = place(LabelLayout(), *anchors, avoid=bases)

    assert len(placed) == 4
    assert all(VIEW.contains(label) and label.collidelist(bases) < 0 for label in placed)
    assert not any(one.colliderect(other) for one, other in combinations(placed, 2))


def test_a_label_pushed_aside_does_not_jump_back():
    layout = LabelLayout()
    [usual] = place(LabelLayout(), (400, 300))

    [aside] = place(layout, (400, 300), avoid=[usual])

    assert not aside.colliderect(usual)
    assert place(layout, (401, 300)) == [aside.move(1, 0)]


def test_a_label_pushed_far_off_returns_when_there_is_room():
    layout = LabelLayout()
    place(layout, (400, 300), avoid=[pygame.Rect(300, 200, 200, 200)])

    assert place(layout, (400, 300)) == place(LabelLayout(), (400, 300))


def test_what_is_out_of_view_has_no_label():
    assert place(LabelLayout(), (-500, 300)) == []


def test_an_endless_name_is_cut_to_the_view():
    layout = LabelLayout()
    layout.add("Ines " * 500, (400, 300))

    [label] = layout.draw(SCREEN, VIEW)

    assert VIEW.contains(label)


def shown(layout):
    layout.add("on request, far", (700, 500), 16, priority=LabelPriority.ON_REQUEST)
    for x in (400, 300, 200):
        layout.add(f"at {x}", (x, 100))
    layout.add("out of view", (2000, 100), priority=LabelPriority.ORDER)
    layout.add("danger", (600, 100), colour=DANGER)
    layout.add("order", (700, 100), priority=LabelPriority.ORDER)
    layout.draw(SCREEN, VIEW)
    return [label.text for label in layout.shown]


def test_four_labels_show_the_order_then_dangers_then_the_nearest_to_the_pointer():
    layout = LabelLayout()
    layout.focus = (100, 100)
    assert shown(layout) == ["at 300", "at 200", "danger", "order"]

    layout.show_all = True
    assert len(shown(layout)) == 6
