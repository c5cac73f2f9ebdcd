"""What browsers are told to allow."""

from flask import Blueprint, Response, request

from sinir.web.assets import IMPORT_MAP_HASH

POLICY = (
    f"default-src 'self'; script-src 'self' 'sha256-{IMPORT_MAP_HASH}'; img-src 'self' data: blob:; "
    "object-src 'none'; frame-src 'none'; base-uri 'none'; form-action 'none'"
)
FRAMED = "pages.embedded"
SHOWN_ON_OTHER_SITES = (FRAMED, "shares.preview", "shares.qr_code")

blueprint = Blueprint("headers", __name__)


@blueprint.after_app_request
def _protect(response: Response) -> Response:
    headers = response.headers
    headers["Content-Security-Policy"] = POLICY + ("" if request.endpoint == FRAMED else "; frame-ancestors 'none'")
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"  # A share's address is its secret.
    if request.endpoint not in SHOWN_ON_OTHER_SITES:
        headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if "Cache-Control" not in headers:
        response.cache_control.no_store = True  # A revoked link must not live on in a cache.
    return response
