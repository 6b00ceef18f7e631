import pytest

from editing.desk import lay_out


@pytest.fixture
def game(tmp_path):
    return lay_out(tmp_path)
