"""Reading a class report as its reader does."""

from lxml import html


class Report:
    def __init__(self, homework):
        self.path = homework.root / "results" / "report.html"
        self.tree = html.parse(str(self.path)).getroot()

    def text(self, anchor):
        return " ".join(self.tree.get_element_by_id(anchor).text_content().split())

    def students(self, anchor):
        links = self.tree.get_element_by_id(anchor.removeprefix("#")).xpath(".//a[starts-with(@href, 'feedback/')]")
        return [link.text.split()[0] for link in links]

    def mistakes(self, item):
        """The students behind each, by its name."""
        rows = self.tree.xpath("//*[@id = $anchor]//tr", anchor=f"wrong-on-{item}")
        return {row[0].text_content(): self.students(row.find(".//a").get("href")) for row in rows}
