import pytest

from perf.browser import open_chromium
from tests.report.support import Page


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium, tmp_path):
    """It may neither report an error nor load another file."""
    (tmp_path / "downloads").mkdir()
    yield Page(chromium, tmp_path / "downloads")
    assert chromium.get_log("browser") == []
    assert chromium.execute_script("return performance.getEntriesByType('resource').length") == 0
