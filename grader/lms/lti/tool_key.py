"""The key with which the tool signs what it sends."""

import hashlib
import hmac
import time
from typing import Any

ALGORITHM = "RS256"
KEY_BITS = 2048


def new_private_key() -> str:
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = rsa.generate_private_key(public_exponent=65537, key_size=KEY_BITS)
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


class ToolKey:
    def __init__(self, pem: str) -> None:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_private_key

        self._private: Any = load_pem_private_key(pem.encode(), None)
        self._secret = hashlib.sha256(pem.encode()).digest()
        public = self._private.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)
        self.public_pem: str = public.decode()
        self.id = hashlib.sha256(public).hexdigest()[:16]

    def key_set(self) -> dict[str, Any]:
        from jwt.algorithms import RSAAlgorithm

        public = RSAAlgorithm.to_jwk(self._private.public_key(), as_dict=True)
        named = {"kid": self.id, "alg": ALGORITHM, "use": "sig"}
        return {"keys": [{part: public[part] for part in ("kty", "n", "e")} | named]}

    def signed(self, claims: dict[str, Any], seconds: int) -> str:
        """A JWT that is good for so long. It is dated a little early, for an LMS whose clock is behind."""
        import jwt

        now = int(time.time())
        return jwt.encode(claims | {"iat": now - 10, "exp": now + seconds}, self._private, ALGORITHM, {"kid": self.id})

    def seal(self, *texts: str) -> str:
        """Only this tool can make it, and only from these texts."""
        return hmac.new(self._secret, ascii(texts).encode(), "sha256").hexdigest()
