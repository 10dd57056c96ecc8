"""The `browser` fixture: a test that takes it runs once in Chromium and once in Firefox, through Selenium."""

import base64
import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.wait import WebDriverWait

PHONE, DESKTOP = 375, 1100
_HEIGHT = 800
_PROGRAMS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}


def _path_of(program):
    path = shutil.which(program) or shutil.which(program.removesuffix("-esr"))
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSERS") else pytest.skip)(f"{program} is not installed")
    return path


def _chromium(program, driver, downloads, scripts):
    options = webdriver.ChromeOptions()
    options.binary_location, options.enable_bidi = program, True
    for flag in ("--headless", "--hide-scrollbars", "--disable-gpu", "--disable-component-update"):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")  # offline
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    preferences = {
        "download.default_directory": str(downloads),
        "profile.cookie_controls_mode": 1,  # no third-party cookies
        "profile.default_content_setting_values.automatic_downloads": 1,
        "profile.managed_default_content_settings.javascript": 1 if scripts else 2,
    }
    options.add_experimental_option("prefs", preferences)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def _firefox(program, driver, downloads, scripts):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "javascript.enabled": scripts,
        "network.cookie.cookieBehavior.optInPartitioning": True,  # no third-party cookies
        "network.dns.disabled": True,
        "network.dns.disableIPv6": True,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Page:
    """One tab. Elements are named by CSS selectors."""

    def __init__(self, driver, downloads, path, width):
        driver.switch_to.new_window("tab")
        self._driver, self._downloads, self._tab = driver, downloads, driver.current_window_handle
        driver.browsing_context.set_viewport(context=self._tab, viewport={"width": width, "height": _HEIGHT})
        driver.get(path if str(path).startswith("http://") else Path(path).resolve().as_uri())

    @property
    def driver(self):
        """Selenium's, turned to this tab."""
        if self._driver.current_window_handle != self._tab:
            self._driver.switch_to.window(self._tab)
        return self._driver

    def evaluate(self, expression, *arguments):
        """Works with the page's own scripts off too."""
        return self.run(f"return ({expression})", *arguments)

    def run(self, statements, *arguments):
        return self.driver.execute_script(statements, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def count(self, selector):
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def text(self, selector="main"):
        """What can be seen of it."""
        return self.find(selector).text

    def value(self, selector):
        return self.find(selector).get_property("value")

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def fill(self, selector, text):
        """As if pasted over what was there. For real keys, use `find(selector).send_keys`."""
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input', {bubbles: true}))"
        self.run(script, self.find(selector), text)

    def reload(self):
        self.driver.refresh()

    def wait_for(self, condition):
        return WebDriverWait(self.driver, 30, poll_frequency=0.05).until(lambda _: condition())

    def download(self, selector, folder, pattern="*.json"):
        """Click, and move the file that is saved into `folder`."""
        self.click(selector)
        found = self.wait_for(lambda: [path for path in self._downloads.glob(pattern) if path.stat().st_size])
        folder.mkdir(exist_ok=True)
        return Path(shutil.move(found[0], folder / found[0].name))

    @property
    def fits_its_width(self):
        return self.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")

    def screenshot(self, path):
        """Of the whole page, as a PNG."""
        picture = self.driver.browsing_context.capture_screenshot(context=self._tab, origin="document")
        Path(path).write_bytes(base64.b64decode(picture))

    def print_to(self, path):
        options = PrintOptions()
        options.page_width, options.page_height = 21.0, 29.7
        Path(path).write_bytes(base64.b64decode(self.driver.print_page(options)))

    def close(self):
        self.driver.close()
        self._driver.switch_to.window(self._driver.window_handles[0])


class Browser:
    """Started at its first page. Outside pytest: `with Browser("firefox", folder) as browser`."""

    def __init__(self, name, downloads):
        self.name, self._downloads = name, Path(downloads)
        self._drivers, self._pages = {}, []
        self.faults = []  # the errors that pages' scripts threw

    def _driver(self, scripts):
        if scripts not in self._drivers:
            start = _chromium if self.name == "chromium" else _firefox
            driver = self._drivers[scripts] = start(*map(_path_of, _PROGRAMS[self.name]), self._downloads, scripts)
            driver.script.add_javascript_error_handler(lambda error: self.faults.append(error.text))
        return self._drivers[scripts]

    def open(self, path, *, width=PHONE, scripts=True):
        """A file or an address, in a new tab."""
        self._pages.append(Page(self._driver(scripts), self._downloads, path, width))
        return self._pages[-1]

    def close_pages(self):
        """And forget what they stored: Chromium keeps one store for all local files."""
        while self._pages:
            page = self._pages.pop()
            page.run("try { localStorage.clear() } catch {}")
            page.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for driver in self._drivers.values():
            driver.quit()


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    """They are slow to start, so tests share them."""
    with ExitStack() as stack:
        yield {name: stack.enter_context(Browser(name, tmp_path_factory.mktemp(name))) for name in _PROGRAMS}


@pytest.fixture(params=_PROGRAMS)
def browser(browsers, request):
    running = browsers[request.param]
    running.faults.clear()
    yield running
    running.close_pages()
    # Firefox lays a long page out while it is loading, and complains of the formula that it has half read.
    assert not [fault for fault in running.faults if "Incorrect number of children" not in fault]
