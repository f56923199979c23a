"""A headless Chromium that opens vfit's pages."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

_FLAGS = (
    *("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"),
    *("disable-background-networking", "disable-component-update"),
)


def open_chromium() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in (*_FLAGS, *(["no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def wait_until_drawn(browser: webdriver.Chrome) -> None:
    is_drawn = "return document.body.ariaBusy !== 'true'"
    WebDriverWait(browser, 120, 0.01).until(lambda _: browser.execute_script(is_drawn))
