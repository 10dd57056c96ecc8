from tests.browsers import DESKTOP


def test_the_language_is_chosen_on_the_page(browser, serve, small):
    page = browser.open(serve(small.beside), width=DESKTOP)
    page.click("[name=language][value=ko]")
    page.wait_for(lambda: page.evaluate("document.documentElement.lang") == "ko")
    assert "과제" in page.text(".places")
    assert "key" not in page.driver.current_url
    page.click("[name=language][value=en]")
    page.wait_for(lambda: page.evaluate("document.documentElement.lang") == "en")


def test_a_page_that_is_not_there_says_so_in_the_readers_language(open_desk, small):
    assert "찾는 내용이 없습니다" in open_desk(small.beside, "ko").get("/nowhere", status=404).text
