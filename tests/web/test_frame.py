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


def test_a_second_click_while_the_next_page_loads_repeats_nothing(browser, serve, tmp_path):
    page = browser.open(serve(tmp_path).replace("/?", "/new?"), width=DESKTOP)
    page.run("""
        const form = document.querySelector("main form");
        form.addEventListener("saved", () => setTimeout(() => form.requestSubmit()));
        form.requestSubmit();
    """)
    page.wait_for(lambda: page.count("#draft"))
    assert len(list(tmp_path.glob("*/assignment.yaml"))) == 1
