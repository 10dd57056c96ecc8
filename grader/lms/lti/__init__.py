"""LTI 1.3 on the wire. PyJWT, cryptography and requests are imported where used, since they load slowly."""
