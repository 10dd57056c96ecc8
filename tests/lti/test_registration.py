import json
import subprocess
import sys

import jwt
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from grader.course.online.lti import store
from grader.course.online.lti.platform import PLATFORM
from tests.desks import ORIGIN


def test_the_page_gives_the_public_key_both_ways_and_never_the_private_one(lti):
    (published,) = lti.served.stranger().get("/lti/keys").json["keys"]
    assert published.keys() == {"kty", "n", "e", "kid", "alg", "use"}
    assert jwt.PyJWK(published).key == load_pem_public_key(lti.lms.tool_key.encode())
    page = lti.desk.page("/lms/settings")
    assert {f"{ORIGIN}/lti/{name}" for name in ("login", "launch", "keys")} <= set(page.xpath("//input/@value"))
    for_canvas = json.loads(page.xpath("//*[@id='canvas']//textarea")[0].text)
    assert (for_canvas["public_jwk_url"], len(for_canvas["scopes"])) == (f"{ORIGIN}/lti/keys", 3)
    private_line = store.private_key(lti.course, str).splitlines()[-4]
    assert not any(private_line in lti.desk.get(address).text for address in ("/lms", "/lms/settings", "/lti/keys"))


def test_details_are_checked_before_they_are_kept(registered):
    faults = [
        ({"addresses": "http://lms.example.edu"}, "not HTTPS"),
        ({"token": "http://lms.example.edu/token"}, "not HTTPS"),
        ({"addresses": "lms.example.edu"}, "not an address"),
        ({"addresses": "https://lms.example.edu;script-src"}, "not an address"),
        ({"keys": "https://a.example\\@b.example/keys"}, "not an address"),
        ({"client_id": " "}, "Fill in"),
        ({"system": "other"}, "fill in the issuer"),
        ({"deployments": "1 " * 2000}, "2000 characters"),
    ]
    for change, words in faults:
        assert words in registered.desk.refusal("/lms/settings", registered.registration | change), change
    assert PLATFORM.get(registered.course).addresses == (registered.lms.url,)


def test_another_client_id_forgets_who_was_who(lti):
    guest, _ = lti.launch("u1")
    lti.desk.post("/lms/settings", lti.registration | {"deployments": "7, 8"})
    guest.get("/me")
    question, _ = lti.desk.confirm("/lms/settings", lti.registration | {"client_id": "another"})
    assert "forgotten" in question and "Sample course" not in lti.desk.text("/lms")
    guest.get("/me", status=403)
    lti.desk.confirm("/lms/disconnect")
    assert lti.desk.page("/lms").xpath("//textarea")[0].text == lti.lms.tool_key


def test_without_a_server_or_https_the_page_says_what_to_do(small, open_desk, open_class):
    desk = open_desk(small.beside)
    assert "Start it with grader serve" in desk.text("/lms") and not (small.beside / ".online").exists()
    desk.post("/lms/refresh", status=404)
    served = open_class(small.beside)
    instructor = served.instructor()
    served.desk.site.url = "http://bayes.example.edu"
    assert "That needs HTTPS" in instructor.text("/lms")


def test_the_slow_libraries_wait_until_they_are_used():
    script = "import sys, grader.web.serving, grader.web.screens.lms; print({'jwt', 'requests'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
