"""Drives a page as its reader does."""

from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from perf.browser import wait_until_drawn
from tests.support import wait_until

LAPTOP, PHONE = (1366, 768), (360, 740)


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.script, self._downloads = browser, browser.execute_script, downloads
        allow = {"behavior": "allow", "downloadPath": str(downloads)}
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", allow)

    def open(self, file, view="", size=LAPTOP):
        self.browser.get("about:blank")
        window = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", window)
        self.browser.get(file.as_uri() + view)
        wait_until_drawn(self.browser)
        return self

    def __getitem__(self, name):
        return self.browser.find_element(By.ID, name)

    @property
    def view(self):
        return self.script("return location.hash")

    def choose(self, **values):
        for name, value in values.items():
            Select(self[name]).select_by_value(value)
            wait_until_drawn(self.browser)

    def click(self, name):
        self.script("arguments[0].scrollIntoView({block: 'center'})", self[name])
        self[name].click()
        wait_until_drawn(self.browser)

    def wait_for(self, name):
        """After a link or Back, which the page hears of a moment later."""
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: self[name].is_displayed())
        wait_until_drawn(self.browser)

    def rows(self, table):
        cells = "[...r.cells].map(c => c.textContent)"
        rows = "[...arguments[0].rows].filter(r => r.querySelector('td'))"
        return self.script(f"return {rows}.map(r => {cells})", self[table])

    def values(self, table):
        """Without the intervals."""
        return [[cell.partition(" [")[0] for cell in row] for row in self.rows(table)]

    def plot(self, name):
        return self.script(
            "return arguments[0].querySelector('svg').outerHTML", self[f"{name}-plot"]
        )

    def saved(self, name, suffix):
        file = self._downloads / f"{name}.{suffix}"
        file.unlink(missing_ok=True)
        self.click(f"save-{name}-{suffix}")
        wait_until(lambda: file.exists() and file.stat().st_size)
        return file
