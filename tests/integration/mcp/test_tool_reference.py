import tool_reference


def test_the_reference_is_up_to_date(engine):
    assert tool_reference.PAGE.read_text() == tool_reference.render(engine), "Run tests/tool_reference.py"
