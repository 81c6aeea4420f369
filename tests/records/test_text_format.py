from game.records.text_format import capitalised, percent


def test_a_doubt_is_never_rounded_to_a_certainty():
    chances = [0, 0.001, 0.5, 0.999, 1]

    assert [percent(chance) for chance in chances] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_capitalising_keeps_the_capitals_of_names():
    assert capitalised("waits for Sol") == "Waits for Sol"
    assert capitalised("") == ""
