"""A small LMS on 127.0.0.1. It is as strict as Moodle about tokens and timestamps, and can be made to misbehave."""

import json
import secrets
import time
from datetime import datetime
from functools import cache
from threading import Thread

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, jsonify, redirect, render_template_string, request
from jwt.algorithms import RSAAlgorithm
from werkzeug.serving import WSGIRequestHandler, make_server

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
CLIENT, DEPLOYMENT, PAGE_SIZE = "sample-client", "7", 2
_POSTING = """<form method="post" action="{{ action }}">
{% for name, value in fields.items() %}<input type="hidden" name="{{ name }}" value="{{ value }}">{% endfor %}
</form><script>document.forms[0].submit()</script>"""


@cache
def private_key(name, bits=2048):
    return rsa.generate_private_key(65537, bits)


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


class Platform:
    def __init__(self):
        self.people = {}  # by id, as the roster gives them
        self.keys = {"first": private_key("first")}
        self.tool_url = self.tool_key = None
        self.line_items, self.scores, self.links = {}, {}, []
        self.posted = []  # every score that was accepted
        self.asked = []  # the path of every request
        self.tokens = {}
        self.refusing = {}  # a status, by the id of a person
        self.before_answering = lambda score: None  # it may abort, after the score is stored
        self.is_down = False
        self.next_page_at = self.moved_to = None
        self._logins = {}
        self._server = make_server("127.0.0.1", 0, self._application(), threaded=True, request_handler=_Quiet)
        self.url = f"http://127.0.0.1:{self._server.port}"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def enrol(self, user, name="", number="", email="", role="Learner", **more):
        given = {"name": name, "lis_person_sourcedid": number, "email": email, "roles": [ROLE + role]}
        self.people[user] = {"user_id": user} | given | more

    def add_line_item(self, item):
        url = f"{self.url}/items/{secrets.token_hex(4)}?type=1"
        self.line_items[url] = item | {"id": url}
        return url

    @property
    def grades(self):
        return {user: score.get("scoreGiven") for (_, user), score in self.scores.items()}

    def login_fields(self, user, **launch):
        """As in Moodle, each is answered once."""
        self._logins[hint := secrets.token_hex(4)] = launch
        target = f"{self.tool_url}/lti/launch"
        return {"iss": self.url, "client_id": CLIENT, "target_link_uri": target} | {
            "login_hint": user,
            "lti_message_hint": hint,
        }

    def claims(self, asked):
        """For the query of an authentication request."""
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
        fixed |= {"client_id": CLIENT, "redirect_uri": f"{self.tool_url}/lti/launch"}
        assert fixed.items() <= dict(asked).items()
        person, launch = self.people[asked["login_hint"]], self._logins.pop(asked["lti_message_hint"])
        now, context = int(time.time()), launch.get("context", "stats")
        claims = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 60, "nonce": asked["nonce"]}
        claims |= {"sub": person["user_id"], "name": person["name"], "email": person["email"]}
        claims |= {
            f"{LTI}version": "1.3.0",
            f"{LTI}deployment_id": DEPLOYMENT,
            f"{LTI}target_link_uri": asked["redirect_uri"],
            f"{LTI}context": {"id": context, "title": f"Sample course {context}"},
            f"{LTI}roles": person["roles"],
            f"{LTI}lis": {"person_sourcedid": person["lis_person_sourcedid"]},
            f"{LTI}ext": {"user_username": person.get("ext_user_username", "")},
            f"{LTI}custom": launch.get("custom", []),
            f"{NRPS}claim/namesroleservice": {"context_memberships_url": f"{self.url}/members"},
            f"{AGS}claim/endpoint": {
                "lineitems": f"{self.url}/items",
                "scope": [f"{AGS}scope/lineitem", f"{AGS}scope/score"],
            },
        }
        if launch.get("deep"):
            settings = {"deep_link_return_url": f"{self.url}/linked", "accept_types": ["ltiResourceLink"], "data": "x1"}
            return claims | {f"{LTI}message_type": "LtiDeepLinkingRequest", f"{DEEP}deep_linking_settings": settings}
        return claims | {f"{LTI}message_type": "LtiResourceLinkRequest", f"{LTI}resource_link": {"id": "1"}}

    def signed(self, claims, key_id="first", key=None, algorithm="RS256"):
        return jwt.encode(claims, key or self.keys[key_id], algorithm, {"kid": key_id})

    def take_link(self, reply):
        claims = jwt.decode(reply, self.tool_key, ["RS256"], audience=self.url, issuer=CLIENT)
        assert (claims[f"{LTI}message_type"], claims[f"{LTI}version"]) == ("LtiDeepLinkingResponse", "1.3.0")
        assert (claims[f"{LTI}deployment_id"], claims[f"{DEEP}data"]) == (DEPLOYMENT, "x1")
        (link,) = claims[f"{DEEP}content_items"]
        self.links.append(link)
        if "lineItem" in link:
            self.add_line_item(link["lineItem"])
        return link

    def _needs(self, scope):
        if self.tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer ")) != scope:
            abort(401)

    def _page_of(self, items, wrapped=lambda page: page):
        start = request.args.get("from", 0, int)
        response = jsonify(wrapped(items[start : start + PAGE_SIZE]))
        if start + PAGE_SIZE < len(items):
            following = self.next_page_at or f"{request.base_url}?from={start + PAGE_SIZE}"
            response.headers["Link"] = f'<{request.base_url}>; rel="first", <{following}>; rel="next"'
        return response

    def _application(self):
        app = Flask("platform")

        @app.before_request
        def note():
            self.asked.append(request.path)
            if self.is_down:
                abort(503)

        @app.get("/course/<user>")
        def course_page(user):
            return f'<iframe src="/start/{user}?{request.query_string.decode()}" width="100%" height="700"></iframe>'

        @app.get("/start/<user>")
        def start(user):
            fields = self.login_fields(user, deep="deep" in request.args, custom=request.args.to_dict())
            return render_template_string(_POSTING, action=f"{self.tool_url}/lti/login", fields=fields)

        @app.get("/mod/lti/auth.php")
        def authenticate():
            fields = {"id_token": self.signed(self.claims(request.args)), "state": request.args["state"]}
            return render_template_string(_POSTING, action=request.args["redirect_uri"], fields=fields)

        @app.post("/linked")
        def linked():
            return f"<p id=linked>{len([self.take_link(request.form['JWT'])])}</p>"

        @app.get("/mod/lti/certs.php")
        def keys():
            public = {name: RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) for name, key in self.keys.items()}
            return {"keys": [key | {"kid": name} for name, key in public.items()]}

        @app.post("/mod/lti/token.php")
        def token():
            assert request.form["grant_type"] == "client_credentials"
            try:
                assertion = request.form["client_assertion"]
                jwt.decode(assertion, self.tool_key, ["RS256"], audience=request.url, issuer=CLIENT, subject=CLIENT)
            except jwt.PyJWTError:
                return {"error": "invalid_client"}, 400
            self.tokens[given := secrets.token_hex()] = request.form["scope"]
            return {"access_token": given, "token_type": "Bearer", "expires_in": 3600}

        @app.get("/members")
        def members():
            self._needs(f"{NRPS}scope/contextmembership.readonly")
            if self.moved_to:
                return redirect(self.moved_to)
            return self._page_of(list(self.people.values()), lambda page: {"members": page})

        @app.route("/items", methods=["GET", "POST"])
        def items():
            self._needs(f"{AGS}scope/lineitem")
            if request.method == "POST":
                return self.line_items[self.add_line_item(json.loads(request.data))], 201
            return self._page_of(list(self.line_items.values()))

        @app.post("/items/<item>/scores")
        def score(item):
            self._needs(f"{AGS}scope/score")
            assert (request.content_type, request.args["type"]) == ("application/vnd.ims.lis.v1.score+json", "1")
            given = json.loads(request.data)
            if status := self.refusing.get(given["userId"]):
                return "<b>not gradable</b>", status
            before = self.scores.get((item, given["userId"]))
            if before and _seconds(before) >= _seconds(given):
                abort(409)
            self.scores[item, given["userId"]] = given
            self.posted.append(given)
            self.before_answering(given)
            return ""

        return app


def _seconds(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())
