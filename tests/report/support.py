"""Drives a page as its reader does."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from perf.browser import wait_until_drawn
from tests.support import wait_until
from vfit.report.folder import report_files, write_report
from vfit.report.overview import View

LAPTOP, PHONE = (1366, 768), (390, 740)


def report_of(summary, title, folder):
    return write_report(report_files(summary, title, View().on(summary)), folder)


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

    def source(self):
        """The viewer's lines, each as its number, each ranking's rank and score, and its text."""
        parts = "[...r.querySelectorAll('.number, .standing span, .code')].map(c => c.textContent)"
        return self.script(f"return [...source.rows].filter(r => r.id).map(r => {parts})")

    def texts(self, selector):
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.script(f"return {found}.map(e => e.textContent)", selector)

    def shows(self, selector):
        """Whether the element's start is in the window, with nothing over it."""
        box = "const e = document.querySelector(arguments[0]), [b] = e.getClientRects();"
        top = "document.elementFromPoint(b.x + Math.min(b.width / 2, 20), b.y + 6)"
        return self.script(f"{box} return e.contains({top})", selector)

    def cut_off(self):
        """The ids or tags of the elements whose content is wider than they are."""
        wide = "e.clientWidth && e.scrollWidth > e.clientWidth + 1 && !e.closest('svg, select')"
        found = f"[...document.querySelectorAll('*')].filter(e => {wide})"
        return self.script(f"return {found}.map(e => e.id || e.className || e.tagName)")

    def press(self, *keys):
        """Gives the id of what has the focus afterwards."""
        ActionChains(self.browser).send_keys(*keys).perform()
        wait_until_drawn(self.browser)
        return self.script("return document.activeElement.id")

    def back(self):
        view = self.view
        self.browser.back()
        wait_until(lambda: self.view != view)
        wait_until_drawn(self.browser)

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
